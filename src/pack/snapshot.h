/* A journal as it goes into a pack: whole even if its process is still writing, with all its lines,
 * and with nothing in it but its header, definitions and records. Chunks keep their slots. */
#pragma once

#include "format/presence.h"
#include "pack/values.h"

struct ftr_snapshot {
    struct ftr_preamble preamble;
    int spool; /* a temporary file, which the caller gives */
    struct ftr_snapshot_slot {
        struct ftr_chunk head; /* sequence 0 in an empty slot */
        uint64_t offset;       /* of the chunk in the spool, or of its part of `definitions` */
    } * slots;
    size_t slot_count, slot_capacity;
    struct ftr_text definitions;
};

/* Returns 0, or the errno of a failed write to the spool. */
int ftr_snapshot_take(struct ftr_snapshot *snapshot, const struct ftr_copier *copier, int spool);
void ftr_snapshot_free(struct ftr_snapshot *snapshot);

uint64_t ftr_snapshot_size(const struct ftr_snapshot *snapshot);

/* Gives the file's bytes in order, a slot at a time. */
void ftr_snapshot_write(const struct ftr_snapshot *snapshot,
                        void (*write)(void *context, const void *bytes, size_t size),
                        void *context);
