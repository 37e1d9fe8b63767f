/* Hands out the journal's slots: new ones up to FITRACE_MAX_SIZE, then the oldest again. */
#pragma once

#include "record/thread.h"

bool ftr_slots_start(uint32_t max_slots);

/* Seals the stream's chunk and maps an empty one at the same address, `thread->chunk`. If there is
 * no room, or the trace has ended, that is private memory and `thread->slot` is 0. */
void ftr_slots_advance(struct ftr_thread *thread);

/* Cuts the stream off from the file, so that late writes do no harm. */
void ftr_slots_detach(struct ftr_thread *thread);

/* At the end: first detaches and seals every stream of items and releases its unused reserve, then
 * does the same to the definitions. */
void ftr_slots_cut_off(void);
void ftr_slots_close(void);

/* How many chunks one checkpoint may fill. */
uint32_t ftr_slots_checkpoint_limit(void);
