/* Gives a position in a code object its code word, whose line the journal then holds. */
#pragma once

#include "base/hash.h"
#include <stdatomic.h>
#include <stdbool.h>

struct ftr_python_line {
    uint64_t code;   /* 0 for a frame that the interpreter made for itself */
    bool is_binding; /* of mpi4py or the import system, which only hand the script's call on */
};

/* Starts to count the generations of code objects. */
void ftr_python_lines_start(void);

/* `position` is in bytes. `line` overrides it if it is positive. Call it under
 * ftr_python_try(). Safe in a signal handler. */
struct ftr_python_line ftr_python_line_define(const char *code, int position, int line);

enum {
    FTR_PYTHON_GENERATIONS = 1 << 14
};

extern FTR_LOCAL _Atomic uint32_t ftr_python_generations[FTR_PYTHON_GENERATIONS];

/* Steps whenever a code object at this address, or at one of a few others, is freed. So the address
 * and this number together stand for one code object. */
FTR_INLINE _Atomic uint32_t *ftr_python_generation(uintptr_t code)
{
    return &ftr_python_generations[code / 16 % FTR_PYTHON_GENERATIONS];
}
