/* Copies the records of one stream, chunk by chunk, with their values passed through a copier. A
 * chunk may grow, but keeps the same records. */
#pragma once

#include "pack/values.h"

struct ftr_record_copier {
    const struct ftr_copier *copier;
    int spool;           /* a file with the finished chunks, one after another */
    uint64_t spool_size; /* where the current one goes */
    int error;           /* of the first write that failed */
    struct ftr_text chunk, values;

    /* Long values come in parts, perhaps over several chunks, and can be copied only when their
     * record follows. Until then the copy has blanks in their place. */
    struct ftr_text parts;
    struct ftr_blank {
        uint64_t offset; /* in the spool */
        size_t size;
    } * blanks;
    size_t blank_count, blank_capacity;
};

/* Adds a chunk to the spool, and returns the size of the copy. `bytes` begin with the chunk's head,
 * and FTR_WINDOW_SLACK bytes after them must be readable. What cannot be decoded is left out, and
 * the copy is then damaged at that place, as it is at its end unless `is_whole`. */
size_t ftr_records_copy(struct ftr_record_copier *self, const uint8_t *bytes, size_t size,
                        bool is_whole);

/* For the start of a stream, and for a gap in it. */
void ftr_records_forget_parts(struct ftr_record_copier *self);

void ftr_record_copier_free(struct ftr_record_copier *self);
