/* uthash, with the project's answer to a failed allocation. */
#pragma once

#include "base/memory.h"

#define uthash_fatal(message) ftr_out_of_memory()
#include <uthash.h>

/* Empties a table and passes each element to `release`. */
#define FTR_TABLE_FREE(table, release)                                                             \
    do {                                                                                           \
        __typeof__(table) element_ = (table);                                                      \
        HASH_CLEAR(hh, table);                                                                     \
        while (element_) {                                                                         \
            __typeof__(table) next_ = element_->hh.next;                                           \
            release(element_);                                                                     \
            element_ = next_;                                                                      \
        }                                                                                          \
    } while (0)
