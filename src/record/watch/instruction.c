/* x86 code cannot be read backwards. So each length is tried, and a reading counts if it ends at
 * the right place and its operand, worked out from the registers, covers the watched bytes. That
 * is exact for stores and vector loads, which change no register that an address is made of. */
#include "record/watch/instruction.h"

#include "record/crash/unwind.h"
#include "record/watch/x86.h"

#ifdef __x86_64__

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

/* A reading of the bytes before the position. */
struct candidate {
    const uint8_t *start;
    struct ftr_x86 code;
    uintptr_t operand;
    bool stores, wide;
};

static bool read_candidate(struct candidate *one, const uint8_t *end, const ucontext_t *context)
{
    const uint8_t *modrm = ftr_x86_read_opcode(one->start, &one->code);
    if (*modrm >> 6 == 3 || !ftr_x86_has_operands(&one->code))
        return false;
    one->stores = ftr_x86_is_store(&one->code, *modrm);
    one->wide = ftr_x86_is_vector(&one->code) && !ftr_x86_is_scalar(&one->code);
    return ftr_x86_read_operands(modrm, &one->code, context, &one->operand) == end;
}

static bool is_masked(const struct ftr_x86 *code)
{
    return code->masked ||
           (code->map == 2 && ftr_x86_is_among(code->opcode, "\x2c\x2d\x2e\x2f\x8c\x8e"));
}

struct ftr_instruction ftr_instruction_before(const ucontext_t *context, uintptr_t address,
                                              size_t size)
{
    const uint8_t *end = (const void *)FTR_CONTEXT_PC(context); // NOLINT(performance-no-int-to-ptr)
    /* A wrong reading may run past the position. */
    if (!ftr_is_readable((uintptr_t)end - FTR_X86_LONGEST) ||
        !ftr_is_readable((uintptr_t)end + FTR_X86_LONGEST))
        return (struct ftr_instruction){.kind = FTR_UNSURE_ACCESS};

    struct ftr_instruction found = {.kind = FTR_SCALAR_LOAD};
    for (struct candidate one = {.start = end - FTR_X86_LONGEST}; one.start + 2 <= end;
         one.start++) {
        if (!read_candidate(&one, end, context))
            continue;
        uintptr_t operand_end = one.operand + (one.wide ? one.code.width : 8);
        bool covers = one.operand < address + size && operand_end > address;
        if (!one.stores && !ftr_x86_is_vector(&one.code)) {
            /* A move may have overwritten the register that held its address. */
            if (!found.code && (covers || ftr_x86_is_move(&one.code)))
                found.code = one.start;
        } else if (!covers) {
            found.kind = one.wide ? FTR_UNSURE_ACCESS : found.kind;
        } else if (is_masked(&one.code)) {
            return (struct ftr_instruction){.kind = FTR_UNSURE_ACCESS};
        } else {
            return (struct ftr_instruction){one.stores ? FTR_PLAIN_STORE
                                            : one.wide ? FTR_VECTOR_LOAD
                                                       : FTR_SCALAR_LOAD,
                                            one.operand, operand_end, one.start};
        }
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
