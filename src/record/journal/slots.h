/* Hands out the journal's slots: new ones up to its limit, then the oldest again. */
#pragma once

#include "format/limit.h"
#include "record/runtime/thread.h"

/* Copies the layout from the header, since other processes can change the file. False if memory ran
 * out. */
bool ftr_slots_start(const struct ftr_header *header, uint32_t max_slots);

/* Seals the stream's chunk and maps an empty one at the same address, `thread->chunk`. If there is
 * no room, or the trace has ended, that is private memory and `thread->slot` is 0. */
void ftr_slots_advance(struct ftr_thread *thread);

/* For a stream that has reached `thread->limit`. True if that has moved on within the chunk. For
 * any thread but the first, the first chunk is reserved piece by piece. */
bool ftr_slots_extend(struct ftr_thread *thread);

/* A whole record fits while the cursor is below this, though `thread->limit` may be lower. */
static inline uint8_t *ftr_slots_room_end(const struct ftr_thread *thread)
{
    return (uint8_t *)thread->chunk + thread->reserved - FTR_RECORD_MAX;
}

/* Cuts the stream off from the file, so that late writes do no harm. Safe in a signal handler. */
void ftr_slots_detach(struct ftr_thread *thread);
void ftr_slots_detach_all(void);

enum ftr_streams {
    FTR_CALLS_AND_EVENTS,
    FTR_DEFINITIONS,
};

/* Detaches and seals these streams, and releases their unused space. The definitions go last, since
 * the live thread adds source lines to them while it completes the YAML. */
void ftr_slots_close(enum ftr_streams which);

/* How many chunks one checkpoint may fill. */
uint32_t ftr_slots_checkpoint_limit(void);

FTR_EXPORT uint64_t ftr_slots_bytes(void); /* that the journal takes on disk */
uint64_t ftr_slots_file_size(void); /* the least that the file must have; 0 once it is closed */

/* Lowers the limit, and frees the old chunks beyond it that a later checkpoint makes unnecessary.
 */
FTR_EXPORT void ftr_slots_limit(uint64_t bytes, enum ftr_limit cause);
