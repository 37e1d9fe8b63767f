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

/* The same bytes, for times, ids and addresses. Their lengths are long or hard to predict, so this
 * spreads the bits with no loop. */
FTR_INLINE uint8_t *ftr_varint_put_wide(uint8_t *at, uint64_t value)
{
    if (value < 1 << 14) {
        uint64_t more = value >= 0x80;
        uint16_t bytes = (uint16_t)(value + (value & ~UINT64_C(0x7f)) + (more << 7));
        __builtin_memcpy(at, &bytes, sizeof bytes);
        return at + 1 + more;
    }
    if (value < 1 << 21) {
        uint32_t bytes = (uint32_t)value + ((uint32_t)value & ~0x7fU);
        bytes += (bytes & ~0x7fffU) + 0x8080;
        __builtin_memcpy(at, &bytes, sizeof bytes);
        return at + 3;
    }
    if (value < 1 << 28) {
        uint32_t bytes = (uint32_t)value + ((uint32_t)value & ~0x3fffU) * 3;
        bytes += (bytes & 0x3f803f80) + 0x808080;
        __builtin_memcpy(at, &bytes, sizeof bytes);
        return at + 4;
    }
    if (FTR_UNLIKELY(value >> 56))
        return ftr_varint_put(at, value);
    value = (value & 0xfffffff) | (value >> 28) << 32;
    value += (value & 0x0fffc0000fffc000) * 3;
    value += value & 0x3f803f803f803f80;
    unsigned last = (63 - (unsigned)__builtin_clzll(value)) / 8;
    value |= UINT64_C(0x8080808080808080) >> (64 - 8 * last);
    __builtin_memcpy(at, &value, sizeof value);
    return at + last + 1;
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
