/* A fast 64-bit mix. Journal checksums use it, so its results are part of the format. */
#pragma once

#include "base/compiler.h"
#include <stddef.h>
#include <stdint.h>

FTR_INLINE uint64_t ftr_mix(uint64_t left, uint64_t right)
{
    __uint128_t product = (__uint128_t)(left ^ 0x9e3779b97f4a7c15) * (right ^ 0xd6e8feb86659fd93);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t ftr_hash(uint64_t seed, const void *bytes, size_t size);
