/* x86 code cannot be read backwards. So each length is tried, and a reading counts if it ends at
 * the right place and its operand, worked out from the registers, covers the watched bytes. That
 * is exact for stores and vector loads, which change no register that an address is made of. */
#include "record/watch/instruction.h"

#include "record/crash/unwind.h"
#include <string.h>

#ifdef __x86_64__

enum {
    LONGEST = 15,
    LOOK_AHEAD = 32,
    EXTENDS_BASE = 1, /* the bits of a REX prefix */
    EXTENDS_INDEX = 2,
};

struct reading {
    uint8_t prefix;  /* 0x66, 0xf2, 0xf3 or 0 */
    uint8_t extends; /* EXTENDS_* */
    uint8_t map;     /* 0 for one-byte opcodes; 1, 2 and 3 for 0f, 0f 38 and 0f 3a */
    uint8_t opcode;
    unsigned width; /* of a whole vector */
    bool evex, masked;
};

static bool is_among(uint8_t opcode, const char *opcodes)
{
    return opcode && strchr(opcodes, opcode);
}

/* Returns the position of the ModRM byte. */
static const uint8_t *read_opcode(const uint8_t *at, struct reading *reading)
{
    static const uint8_t prefixes[] = {0, 0x66, 0xf3, 0xf2};
    *reading = (struct reading){.width = 16};
    if (*at == 0xc5) {
        reading->map = 1;
        reading->width = at[1] & 4 ? 32 : 16;
        reading->prefix = prefixes[at[1] & 3];
        at += 2;
    } else if (*at == 0xc4 || *at == 0x62) {
        reading->evex = *at == 0x62;
        reading->extends = ~at[1] >> 5 & 3;
        reading->map = at[1] & 7;
        reading->prefix = prefixes[at[2] & 3];
        reading->width = reading->evex ? 16u << (at[3] >> 5 & 3) : at[2] & 4 ? 32 : 16;
        reading->masked = reading->evex && at[3] & 7;
        at += reading->evex ? 4 : 3;
    } else {
        if (is_among(*at, "\x66\xf2\xf3"))
            reading->prefix = *at++;
        if (*at >> 4 == 4)
            reading->extends = *at++ & 3;
        if (*at == 0x0f) {
            at++;
            reading->map = *at == 0x38 ? 2 : *at == 0x3a ? 3 : 1;
            at += reading->map > 1;
        }
    }
    reading->opcode = *at;
    return at + 1;
}

static bool is_vector(const struct reading *reading)
{
    uint8_t opcode = reading->opcode;
    if (reading->map != 1)
        return reading->map == 3 ? opcode != 0xf0 : reading->map == 2 && opcode < 0xf0;
    return (opcode >= 0x10 && opcode <= 0x17) || (opcode >= 0x28 && opcode <= 0x2f) ||
           (opcode >= 0x51 && opcode <= 0x7f) || opcode >= 0xd0 || is_among(opcode, "\xc2\xc4\xc6");
}

/* True for a vector instruction whose operand in memory is one element. */
static bool is_scalar(const struct reading *reading)
{
    uint8_t opcode = reading->opcode;
    if (reading->map == 3)
        return is_among(opcode, "\x0a\x0b\x14\x15\x16\x17\x20\x21\x22");
    if (reading->map == 2) /* broadcasts, and fused multiplications */
        return is_among(opcode, "\x18\x19\x58\x59\x78\x79") ||
               (opcode >= 0x99 && opcode <= 0xbf && (opcode & 9) == 9);
    if (is_among(opcode, "\x12\x13\x16\x17\x2a\x2c\x2d\x2e\x2f\x6e\x7e\xc4\xd6"))
        return reading->prefix != 0xf3 || !is_among(opcode, "\x12\x16");
    return reading->prefix >= 0xf2 && !is_among(opcode, "\x5b\x6f\x70\x7c\x7d\x7f\xd0\xe6\xf0");
}

static bool is_store(const struct reading *reading, uint8_t modrm)
{
    uint8_t opcode = reading->opcode, variant = modrm >> 3 & 7;
    switch (reading->map) {
    case 0: /* arithmetic in place but for comparisons, and moves */
        return (opcode < 0x38 && (opcode & 6) == 0) ||
               is_among(opcode, "\x86\x87\x88\x89\xc0\xc1\xc6\xc7\xd0\xd1\xd2\xd3") ||
               (is_among(opcode, "\x80\x81\x83") && variant != 7) ||
               (opcode >= 0xfe && variant < 2);
    case 1:
        return is_among(opcode, "\x11\x13\x17\x29\x2b\x7f\xc0\xc1\xc3\xd6\xe7") ||
               (opcode == 0x7e && reading->prefix != 0xf3) || opcode >> 4 == 9;
    default:
        return reading->map == 3 && is_among(opcode, "\x14\x15\x16\x17\x19\x1b\x39\x3b");
    }
}

static size_t immediate_size(const struct reading *reading)
{
    if (reading->map)
        return reading->map == 3 ||
               (reading->map == 1 && is_among(reading->opcode, "\x70\x71\x72\x73\xc2\xc4\xc6"));
    if (is_among(reading->opcode, "\x81\xc7"))
        return reading->prefix == 0x66 ? 2 : 4;
    return is_among(reading->opcode, "\x80\x83\xc0\xc1\xc6");
}

static uintptr_t register_value(const ucontext_t *context, unsigned number)
{
    static const uint8_t order[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                    REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                    REG_R12, REG_R13, REG_R14, REG_R15};
    return (uintptr_t)context->uc_mcontext.gregs[order[number]];
}

/* Returns the position after the operand, or NULL if that is a register. */
static const uint8_t *read_operand(const uint8_t *at, const struct reading *reading,
                                   const ucontext_t *context, uintptr_t *address)
{
    unsigned mode = *at >> 6, base = *at & 7;
    bool indexed = base == 4;
    if (mode == 3)
        return NULL;
    *address = 0;
    if (indexed) {
        unsigned index = (*++at >> 3 & 7) + (reading->extends & EXTENDS_INDEX ? 8 : 0);
        *address = index == 4 ? 0 : register_value(context, index) << (*at >> 6);
        base = *at & 7;
    }
    at++;
    bool has_base = mode || base != 5;
    if (has_base)
        *address += register_value(context, base + (reading->extends & EXTENDS_BASE ? 8 : 0));
    else if (!indexed)
        *address = (uintptr_t)FTR_CONTEXT_PC(context);
    if (mode == 1) {
        intptr_t unit = !reading->evex ? 1 : is_scalar(reading) ? 8 : (intptr_t)reading->width;
        *address += (uintptr_t)((int8_t)*at++ * unit);
    } else if (mode == 2 || !has_base) {
        int32_t displacement;
        memcpy(&displacement, at, sizeof displacement);
        *address += (uintptr_t)(intptr_t)displacement;
        at += sizeof displacement;
    }
    return at;
}

/* `rep stos` or `rep movs`, which may be interrupted anywhere on its way. */
static bool is_string_store(const uint8_t *code, const ucontext_t *context, uintptr_t address)
{
    if (code[0] != 0xf3)
        return false;
    uint8_t opcode = code[1 + (code[1] == 0x48)] & 0xfe;
    uintptr_t to = (uintptr_t)context->uc_mcontext.gregs[REG_RDI];
    uintptr_t from = (uintptr_t)context->uc_mcontext.gregs[REG_RSI];
    return opcode == 0xaa || (opcode == 0xa4 && to - address < from - address);
}

/* Looks for cmov, or the andn with which floating-point code chooses. */
static bool is_near_choice(const uint8_t *end)
{
    for (const uint8_t *at = end - 8; at + 1 < end + LOOK_AHEAD; at++)
        if (at[0] == 0x0f && (at[1] >> 4 == 4 || at[1] == 0x55))
            return true;
    return false;
}

struct ftr_instruction ftr_instruction_before(const ucontext_t *context, uintptr_t address,
                                              size_t size)
{
    uintptr_t position = (uintptr_t)FTR_CONTEXT_PC(context);
    uint8_t code[LONGEST + LOOK_AHEAD]; /* a wrong reading may run past the position */
    const uint8_t *end = code + LONGEST;
    if (!ftr_is_readable(position - LONGEST) || !ftr_is_readable(position + LOOK_AHEAD - 1))
        return (struct ftr_instruction){.kind = FTR_UNSURE_ACCESS};
    memcpy(code, (const void *)(position - LONGEST),
           sizeof code); // NOLINT(performance-no-int-to-ptr)

    enum ftr_instruction_kind scalar = is_near_choice(end) ? FTR_EAGER_LOAD : FTR_SCALAR_LOAD;
    struct ftr_instruction found = {.kind = scalar};
    for (const uint8_t *start = code; start + 2 <= end; start++) {
        struct reading reading;
        uintptr_t operand = 0;
        const uint8_t *modrm = read_opcode(start, &reading);
        const uint8_t *after = read_operand(modrm, &reading, context, &operand);
        bool stores = is_store(&reading, *modrm), vector = is_vector(&reading);
        if (!after || after + immediate_size(&reading) != end || !(stores || vector))
            continue;
        bool wide = vector && !is_scalar(&reading);
        uintptr_t operand_end = operand + (wide ? reading.width : 8);
        if (operand >= address + size || operand_end <= address) {
            found.kind = wide ? FTR_UNSURE_ACCESS : found.kind;
            continue;
        }
        if (reading.masked ||
            (reading.map == 2 && is_among(reading.opcode, "\x2c\x2d\x2e\x2f\x8c\x8e")))
            return (struct ftr_instruction){.kind = FTR_UNSURE_ACCESS};
        return (struct ftr_instruction){stores ? FTR_PLAIN_STORE
                                        : wide ? FTR_VECTOR_LOAD
                                               : scalar,
                                        operand, operand_end};
    }
    if (is_string_store(end, context, address) || is_string_store(end - 2, context, address) ||
        (end[-2] == 0x48 && is_string_store(end - 3, context, address)))
        found.kind = FTR_PLAIN_STORE;
    return found;
}

#else

struct ftr_instruction ftr_instruction_before(const ucontext_t *context FTR_UNUSED,
                                              uintptr_t address FTR_UNUSED, size_t size FTR_UNUSED)
{
    return (struct ftr_instruction){.kind = FTR_UNSURE_ACCESS};
}

#endif
