/* LEB128 integers. Callers guarantee FTR_VARINT_MAX bytes of room, to write or to read. */
#pragma once

#include "base/compiler.h"
#include <stdint.h>

enum {
    FTR_VARINT_MAX = 10
};

FTR_INLINE uint8_t *ftr_varint_put(uint8_t *at, uint64_t value)
{
    while (value >= 0x80) {
        *at++ = (uint8_t)(value | 0x80);
        value >>= 7;
    }
    *at++ = (uint8_t)value;
    return at;
}

FTR_INLINE uint64_t ftr_varint_get(const uint8_t **at)
{
    uint64_t byte = *(*at)++;
    if (FTR_LIKELY(byte < 0x80))
        return byte;
    uint64_t value = byte & 0x7f;
    for (unsigned shift = 7; shift < 64 && byte >= 0x80; shift += 7) {
        byte = *(*at)++;
        value |= (byte & 0x7f) << shift;
    }
    return value;
}

/* Maps small negative numbers to small positive ones. */
FTR_INLINE uint64_t ftr_zigzag(uint64_t value)
{
    return (value << 1) ^ (uint64_t)((int64_t)value >> 63);
}

FTR_INLINE uint64_t ftr_unzigzag(uint64_t value)
{
    return (value >> 1) ^ -(value & 1);
}
