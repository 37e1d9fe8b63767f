/* How much a pack may hold for its size, so that a small file cannot fill a disk. */
#pragma once

#include <stdint.h>

enum {
    FTR_FREE_EXPANSION = 256 << 20, /* bytes that any pack may expand to */
    FTR_MAX_EXPANSION = 1000,       /* and so many more for each byte of its own */
};

static inline uint64_t ftr_most_expanded(uint64_t pack_size)
{
    return FTR_FREE_EXPANSION + FTR_MAX_EXPANSION * pack_size;
}
