/* Gives a position in a code object its code word, whose line the journal then holds. Call these
 * under ftr_python_try(). */
#pragma once

#include "base/hash.h"
#include <stdatomic.h>
#include <stdbool.h>

struct ftr_python_line {
    uint64_t code;   /* 0 for a frame that the interpreter made for itself */
    bool is_binding; /* of mpi4py or the import system, which only hand the script's call on */
};

/* From now on, no remembered line outlasts its code object. */
void ftr_python_lines_start(void);

/* `position` is in bytes. `line` overrides it if it is positive. Safe in a signal handler. */
struct ftr_python_line ftr_python_line_define(const char *code, int position, int line);

enum {
    FTR_PYTHON_GENERATIONS = 1 << 14,
    FTR_PYTHON_SETS = 1 << 12,
    FTR_PYTHON_WAYS = 4,
};

/* Threads share these without a lock. `check` is the position's key, xor `code`, so an entry that
 * is half written matches nothing. */
struct ftr_python_remembered {
    _Atomic uint64_t check, code;
};

extern FTR_LOCAL struct ftr_python_remembered ftr_python_lines[FTR_PYTHON_SETS][FTR_PYTHON_WAYS];
extern FTR_LOCAL _Atomic uint32_t ftr_python_generations[FTR_PYTHON_GENERATIONS];

/* Steps whenever a code object at this address, or one of a few others, is freed. */
FTR_INLINE _Atomic uint32_t *ftr_python_generation(const char *code)
{
    return &ftr_python_generations[(uintptr_t)code / 16 % FTR_PYTHON_GENERATIONS];
}

uint64_t ftr_python_line_remember(uint64_t key, const char *code, int position);

/* The same code word, with no lock after the first time. Only for a code object that cannot be
 * freed meanwhile, such as one that the calling thread is running. */
FTR_INLINE uint64_t ftr_python_line_find(const char *code, int position)
{
    uint64_t generation = atomic_load_explicit(ftr_python_generation(code), memory_order_relaxed);
    uint64_t key = ftr_mix((uintptr_t)code, generation << 32 | (uint32_t)position);
    struct ftr_python_remembered *set = ftr_python_lines[key % FTR_PYTHON_SETS];
    for (size_t way = 0; way < FTR_PYTHON_WAYS; way++) {
        uint64_t word = atomic_load_explicit(&set[way].code, memory_order_relaxed);
        if (FTR_LIKELY((atomic_load_explicit(&set[way].check, memory_order_relaxed) ^ word) == key))
            return word;
    }
    return ftr_python_line_remember(key, code, position);
}
