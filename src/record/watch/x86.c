#include "record/watch/x86.h"

#include "record/crash/unwind.h"

#ifdef __x86_64__

const uint8_t *ftr_x86_read_opcode(const uint8_t *at, struct ftr_x86 *code)
{
    static const uint8_t prefixes[] = {0, 0x66, 0xf3, 0xf2};
    *code = (struct ftr_x86){.width = 16};
    if (*at == 0xc5) {
        code->extends = ~at[1] >> 5 & FTR_EXTENDS_REGISTER;
        code->map = 1;
        code->width = at[1] & 4 ? 32 : 16;
        code->prefix = prefixes[at[1] & 3];
        code->third = 16 + (~at[1] >> 3 & 15);
        at += 2;
    } else if (*at == 0xc4 || *at == 0x62) {
        code->evex = *at == 0x62;
        code->extends = ~at[1] >> 5 & 7;
        code->map = at[1] & 7;
        code->prefix = prefixes[at[2] & 3];
        code->width = code->evex ? 16u << (at[3] >> 5 & 3) : at[2] & 4 ? 32 : 16;
        code->masked = code->evex && at[3] & 7;
        code->third = 16 + (~at[2] >> 3 & 15);
        at += code->evex ? 4 : 3;
    } else {
        if (ftr_x86_is_among(*at, "\x66\xf2\xf3"))
            code->prefix = *at++;
        if (*at >> 4 == 4)
            code->extends = *at++ & 15;
        if (*at == 0x0f) {
            at++;
            code->map = *at == 0x38 ? 2 : *at == 0x3a ? 3 : 1;
            at += code->map > 1;
        }
    }
    code->opcode = *at;
    return at + 1;
}

bool ftr_x86_is_vector(const struct ftr_x86 *code)
{
    uint8_t opcode = code->opcode;
    if (code->map != 1)
        return code->map == 3 ? opcode != 0xf0 : code->map == 2 && opcode < 0xf0;
    return (opcode >= 0x10 && opcode <= 0x17) || (opcode >= 0x28 && opcode <= 0x2f) ||
           (opcode >= 0x51 && opcode <= 0x7f) || opcode >= 0xd0 ||
           ftr_x86_is_among(opcode, "\xc2\xc4\xc6");
}

bool ftr_x86_is_scalar(const struct ftr_x86 *code)
{
    uint8_t opcode = code->opcode;
    if (code->map == 3)
        return ftr_x86_is_among(opcode, "\x0a\x0b\x14\x15\x16\x17\x20\x21\x22");
    if (code->map == 2) /* broadcasts, and fused multiplications */
        return ftr_x86_is_among(opcode, "\x18\x19\x58\x59\x78\x79") ||
               (opcode >= 0x99 && opcode <= 0xbf && (opcode & 9) == 9);
    if (ftr_x86_is_among(opcode, "\x12\x13\x16\x17\x2a\x2c\x2d\x2e\x2f\x6e\x7e\xc4\xd6"))
        return code->prefix != 0xf3 || !ftr_x86_is_among(opcode, "\x12\x16");
    return code->prefix >= 0xf2 &&
           !ftr_x86_is_among(opcode, "\x5b\x6f\x70\x7c\x7d\x7f\xd0\xe6\xf0");
}

bool ftr_x86_is_store(const struct ftr_x86 *code, uint8_t modrm)
{
    uint8_t opcode = code->opcode, variant = modrm >> 3 & 7;
    switch (code->map) {
    case 0: /* arithmetic in place but for comparisons, and moves */
        return (opcode < 0x38 && (opcode & 6) == 0) ||
               ftr_x86_is_among(opcode, "\x86\x87\x88\x89\xc0\xc1\xc6\xc7\xd0\xd1\xd2\xd3") ||
               (ftr_x86_is_among(opcode, "\x80\x81\x83") && variant != 7) ||
               (opcode >= 0xfe && variant < 2);
    case 1:
        return ftr_x86_is_among(opcode, "\x11\x13\x17\x29\x2b\x7f\xc0\xc1\xc3\xd6\xe7") ||
               (opcode == 0x7e && code->prefix != 0xf3) || opcode >> 4 == 9;
    default:
        return code->map == 3 && ftr_x86_is_among(opcode, "\x14\x15\x16\x17\x19\x1b\x39\x3b");
    }
}

bool ftr_x86_is_move(const struct ftr_x86 *code)
{
    if (!code->map)
        return ftr_x86_is_among(code->opcode, "\x63\x88\x89\x8a\x8b\x8d\xc6\xc7");
    return code->map == 1 &&
           ftr_x86_is_among(
               code->opcode,
               "\x10\x11\x28\x29\x2a\x2c\x2d\x5a\x6e\x6f\x70\x7e\x7f\xb6\xb7\xbe\xbf\xd6");
}

bool ftr_x86_has_operands(const struct ftr_x86 *code)
{
    uint8_t opcode = code->opcode;
    if (code->map)
        return code->map > 1 || (opcode >= 0x10 && opcode >> 4 != 3 && opcode >> 4 != 8 &&
                                 opcode >> 3 != 0xc8 >> 3 && !ftr_x86_is_among(opcode, "\x77\xa2"));
    return (opcode < 0x40 && !(opcode & 4)) || opcode >> 4 == 8 ||
           ftr_x86_is_among(opcode, "\x63\x69\x6b\xc0\xc1\xc6\xc7\xd0\xd1\xd2\xd3\xf6\xf7\xfe\xff");
}

static size_t immediate_size(const struct ftr_x86 *code, uint8_t modrm)
{
    uint8_t opcode = code->opcode;
    bool tests = !(modrm >> 3 & 7);
    if (code->map)
        return code->map == 3 ||
               (code->map == 1 &&
                ftr_x86_is_among(opcode, "\x70\x71\x72\x73\xa4\xac\xba\xc2\xc4\xc5\xc6"));
    if (ftr_x86_is_among(opcode, "\x69\x81\xc7") || (opcode == 0xf7 && tests))
        return code->prefix == 0x66 ? 2 : 4;
    return ftr_x86_is_among(opcode, "\x6b\x80\x83\xc0\xc1\xc6") || (opcode == 0xf6 && tests);
}

static uintptr_t register_value(const ucontext_t *context, unsigned number)
{
    static const uint8_t order[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                    REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                    REG_R12, REG_R13, REG_R14, REG_R15};
    return (uintptr_t)context->uc_mcontext.gregs[order[number]];
}

/* Returns the position after it. */
static const uint8_t *read_memory_operand(const uint8_t *at, const struct ftr_x86 *code,
                                          const ucontext_t *context, uintptr_t *address)
{
    unsigned mode = *at >> 6, base = *at & 7;
    bool indexed = base == 4;
    *address = 0;
    if (indexed) {
        unsigned index = (*++at >> 3 & 7) + (code->extends & FTR_EXTENDS_INDEX ? 8 : 0);
        *address = index == 4 ? 0 : register_value(context, index) << (*at >> 6);
        base = *at & 7;
    }
    at++;
    bool has_base = mode || base != 5;
    if (has_base)
        *address += register_value(context, base + (code->extends & FTR_EXTENDS_BASE ? 8 : 0));
    else if (!indexed)
        *address = (uintptr_t)FTR_CONTEXT_PC(context);
    if (mode == 1) {
        intptr_t unit = !code->evex ? 1 : ftr_x86_is_scalar(code) ? 8 : (intptr_t)code->width;
        *address += (uintptr_t)((int8_t)*at++ * unit);
    } else if (mode == 2 || !has_base) {
        int32_t displacement;
        memcpy(&displacement, at, sizeof displacement);
        *address += (uintptr_t)(intptr_t)displacement;
        at += sizeof displacement;
    }
    return at;
}

const uint8_t *ftr_x86_read_operands(const uint8_t *modrm, const struct ftr_x86 *code,
                                     const ucontext_t *context, uintptr_t *address)
{
    return (*modrm >> 6 == 3 ? modrm + 1 : read_memory_operand(modrm, code, context, address)) +
           immediate_size(code, *modrm);
}

#endif
