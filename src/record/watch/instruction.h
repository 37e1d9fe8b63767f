/* Tells what the instruction that hit a watchpoint did. The processor says neither whether it was a
 * load or a store, nor how wide it was. Safe in a signal handler. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

enum ftr_instruction_kind {
    FTR_SCALAR_LOAD, /* also any instruction that is none of the others */
    FTR_VECTOR_LOAD, /* it may have read bytes that the program then threw away */
    FTR_PLAIN_STORE,
    FTR_UNSURE_ACCESS, /* under a mask, or a vector whose address cannot be worked out */
};

struct ftr_instruction {
    enum ftr_instruction_kind kind;
    uintptr_t start, end; /* of a vector load */
    const uint8_t *code;  /* where a load begins; NULL if that is unknown */
};

/* For the instruction that ends at the context's position, and touched some of these bytes. */
struct ftr_instruction ftr_instruction_before(const ucontext_t *context, uintptr_t address,
                                              size_t size);
