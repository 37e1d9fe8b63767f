/* How to get from a frame to its caller, from a loaded file's unwind tables (.eh_frame).
 *
 * An unwinding library gives the caller, but not the words of the stack that the answer depends on.
 * Those words are what recognises a path later, so the rule itself is needed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What an address is counted from. The first two are registers that a callee must preserve. */
enum ftr_base {
    FTR_BASE_FRAME_POINTER,
    FTR_BASE_SECOND_POINTER, /* stands in for the frame pointer in some realigned frames */
    FTR_BASE_STACK_POINTER,
    FTR_BASE_CFA,       /* the caller's stack pointer */
    FTR_BASE_UNCHANGED, /* the value is still in its register */
    FTR_BASE_UNDEFINED, /* there is no value: of a return address, this is the outermost frame */
    FTR_BASE_UNKNOWN,   /* the tables say something that is not followed here */
};

enum {
    FTR_SAVED_POINTERS = FTR_BASE_STACK_POINTER
};

struct ftr_rule_address {
    int32_t offset;
    uint8_t base;
};

struct ftr_rule {
    struct ftr_rule_address cfa;
    struct ftr_rule_address return_address, saved[FTR_SAVED_POINTERS]; /* where they are stored */
    bool cfa_is_stored; /* at `cfa`, which otherwise is the value itself */
    bool is_signal;     /* the next frame was interrupted, and made no call */
};

/* The rule at an instruction. `index` is the file's .eh_frame_hdr. False if there is none.
 * `start` gets the address of the function's first instruction. */
bool ftr_rule_find(const uint8_t *index, uintptr_t instruction, struct ftr_rule *rule,
                   uintptr_t *start);
