/* Copies encoded values into a pack. On the way it resolves the lines of their backtraces, and
 * anonymises their strings if it is asked to. */
#pragma once

#include "pack/anonymous/anonymiser.h"
#include "read/journal/state.h"

struct ftr_copier {
    struct ftr_reader *reader;
    struct ftr_anonymiser *anonymiser; /* may be NULL */
};

/* Values are a call's, at its entry or its exit; an event's; or keys and values, as for `start`. */
struct ftr_values_owner {
    const struct ftr_function *function;
    bool is_exit, is_event;
};

/* Adds them to `out`. FTR_VARINT_MAX bytes after their end must be readable. */
void ftr_values_copy(const struct ftr_copier *copier, struct ftr_values_owner owner,
                     const uint8_t *bytes, size_t size, struct ftr_text *out);

/* Adds a number of bytes, then the bytes. NULL is the empty string. */
void ftr_string_copy(const struct ftr_copier *copier, enum ftr_meaning meaning, const char *string,
                     struct ftr_text *out);
