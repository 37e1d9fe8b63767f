#include "base/hash.h"

#include <string.h>

uint64_t ftr_hash(uint64_t seed, const void *bytes, size_t size)
{
    const uint8_t *at = bytes;
    uint64_t hash = ftr_mix(seed, size);
    uint64_t pair[2];
    for (; size >= sizeof pair; at += sizeof pair, size -= sizeof pair) {
        memcpy(pair, at, sizeof pair);
        hash = ftr_mix(pair[0], pair[1] ^ hash);
    }
    pair[0] = pair[1] = 0;
    for (size_t i = 0; i < size; i++)
        pair[i / 8] |= (uint64_t)at[i] << (i % 8 * 8);
    return ftr_mix(pair[0], pair[1] ^ hash);
}
