/* Integers as text, several times faster than printf. Each writes at most FTR_DIGITS_MAX bytes and
 * returns their end. */
#pragma once

#include "base/compiler.h"
#include <stdint.h>
#include <string.h>

enum {
    FTR_DIGITS_MAX = 32
};

/* Eight decimal digits as the bytes of a little-endian word, the first digit lowest. */
FTR_INLINE uint64_t ftr_eight_digits(uint32_t number)
{
    uint64_t halves = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = (halves * 10486 >> 20) & 0x7f0000007f;
    uint64_t pairs = hundreds | (halves - hundreds * 100) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000f;
    return tens | (pairs - tens * 10) << 8;
}

FTR_INLINE char *ftr_digits_store(char *at, uint64_t digits, unsigned skipped)
{
    digits = (digits | 0x3030303030303030) >> 8 * skipped;
    memcpy(at, &digits, sizeof digits);
    return at + 8 - skipped;
}

FTR_INLINE char *ftr_digits_short(char *at, uint32_t number)
{
    if (number < 10) {
        *at = (char)('0' + number);
        return at + 1;
    }
    uint64_t digits = ftr_eight_digits(number);
    return ftr_digits_store(at, digits, (unsigned)__builtin_ctzll(digits) / 8);
}

FTR_INLINE char *ftr_digits_uint(char *at, uint64_t number)
{
    const uint64_t block = 100000000;
    if (FTR_LIKELY(number < block))
        return ftr_digits_short(at, (uint32_t)number);
    uint64_t high = number / block;
    if (high < block) {
        at = ftr_digits_short(at, (uint32_t)high);
    } else {
        at = ftr_digits_short(at, (uint32_t)(high / block));
        at = ftr_digits_store(at, ftr_eight_digits((uint32_t)(high % block)), 0);
    }
    return ftr_digits_store(at, ftr_eight_digits((uint32_t)(number % block)), 0);
}

FTR_INLINE char *ftr_digits_int(char *at, int64_t number)
{
    *at = '-';
    return ftr_digits_uint(at + (number < 0), number < 0 ? -(uint64_t)number : (uint64_t)number);
}

FTR_INLINE char *ftr_digits_hex(char *at, uint64_t number)
{
    char *end = at + 2 + (67 - __builtin_clzll(number | 1)) / 4;
    at[0] = '0';
    at[1] = 'x';
    for (char *digit = end; digit > at + 2; number >>= 4)
        *--digit = "0123456789abcdef"[number & 15];
    return end;
}
