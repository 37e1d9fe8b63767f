/* Reads as much of an x86-64 instruction as watchpoints need. Safe in a signal handler. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <ucontext.h>

enum {
    FTR_X86_LONGEST = 15,

    /* The bits of a REX prefix. */
    FTR_EXTENDS_BASE = 1,
    FTR_EXTENDS_INDEX = 2,
    FTR_EXTENDS_REGISTER = 4,
    FTR_EXTENDS_SIZE = 8,
};

/* An instruction up to its opcode. */
struct ftr_x86 {
    uint8_t prefix;  /* 0x66, 0xf2, 0xf3 or 0 */
    uint8_t extends; /* FTR_EXTENDS_* */
    uint8_t map;     /* 0 for one-byte opcodes; 1, 2 and 3 for 0f, 0f 38 and 0f 3a */
    uint8_t opcode;
    unsigned third; /* 16 plus the register that a VEX prefix names; 0 without that prefix */
    unsigned width; /* of a whole vector */
    bool evex, masked;
};

static inline bool ftr_x86_is_among(uint8_t opcode, const char *opcodes)
{
    return opcode && strchr(opcodes, opcode);
}

/* Returns the position after the opcode, which is that of the ModRM byte if there is one. */
const uint8_t *ftr_x86_read_opcode(const uint8_t *at, struct ftr_x86 *code);

/* True if a ModRM byte follows the opcode. */
bool ftr_x86_has_operands(const struct ftr_x86 *code);

/* Returns the position after the instruction. For an operand in memory it sets `address`, which is
 * right only for the instruction that ends at the context's position. */
const uint8_t *ftr_x86_read_operands(const uint8_t *modrm, const struct ftr_x86 *code,
                                     const ucontext_t *context, uintptr_t *address);

bool ftr_x86_is_vector(const struct ftr_x86 *code);

/* For a vector instruction: true if its operand in memory is one element. */
bool ftr_x86_is_scalar(const struct ftr_x86 *code);

/* True if it writes the operand that may be in memory. */
bool ftr_x86_is_store(const struct ftr_x86 *code, uint8_t modrm);

/* True if it replaces its destination, and leaves the flags alone. */
bool ftr_x86_is_move(const struct ftr_x86 *code);
