#include "read/variables/frame_base.h"

#include <dwarf.h>
#include <stdlib.h>

enum {
    X86_FRAME_POINTER = 6,
    X86_STACK_POINTER = 7,
    ARM_FRAME_POINTER = 29,
    ARM_STACK_POINTER = 31,
    LONGEST_PROLOGUE_INSTRUCTION = 7,
    MAX_PROLOGUE_ROWS = 10,
    MAX_POPS = 3,
};

/* A row of the unwind tables: a range of code over which the frame has one size. */
struct row {
    Dwarf_Addr start, end;
    uint64_t size; /* 0 if it is not fixed, or not known */
};

static struct row row_at(Dwarf_CFI *tables, Dwarf_Addr address)
{
    struct row row = {0};
    Dwarf_Frame *frame;
    Dwarf_Op *cfa;
    size_t count;
    if (dwarf_cfi_addrframe(tables, address, &frame) != 0)
        return row;
    if (dwarf_frame_info(frame, &row.start, &row.end, NULL) >= 0 &&
        dwarf_frame_cfa(frame, &cfa, &count) == 0 && count == 1 && cfa->atom == DW_OP_bregx &&
        cfa->number == X86_STACK_POINTER)
        row.size = cfa->number2;
    free(frame);
    return row;
}

/* clang counts from the stack pointer as the prologue left it, also while arguments are pushed for
 * a call. That size is believed if the frame has it at the call, or returns to it right after. */
static struct ftr_position stack_without_arguments(Elf *code, Dwarf_Die *function,
                                                   uint64_t instruction)
{
    struct ftr_position position = {FTR_FROM_NOTHING, 0};
    Dwarf_Addr entry;
    Dwarf_CFI *tables = code && dwarf_lowpc(function, &entry) == 0 ? dwarf_getcfi_elf(code) : NULL;
    if (!tables)
        return position;
    struct row body = row_at(tables, row_at(tables, entry).end);
    for (int i = 0; i < MAX_PROLOGUE_ROWS && body.end - body.start <= LONGEST_PROLOGUE_INSTRUCTION;
         i++)
        body = row_at(tables, body.end);
    struct row call = row_at(tables, instruction);
    for (int i = 0; i < MAX_POPS && call.size > body.size; i++)
        call = row_at(tables, call.end);
    if (body.size && call.size == body.size)
        position = (struct ftr_position){FTR_FROM_CFA, -body.size};
    dwarf_cfi_end(tables);
    return position;
}

struct ftr_frame_base ftr_frame_base_at(const struct ftr_debug_info *info, Dwarf_Die *function,
                                        uint64_t instruction)
{
    const Elf64_Ehdr *header = elf64_getehdr(dwarf_getelf(info->dwarf));
    bool is_x86 = header && header->e_machine == EM_X86_64;
    struct ftr_frame_base frame = {
        .stack_register = is_x86 ? X86_STACK_POINTER : ARM_STACK_POINTER,
        .frame_register = is_x86 ? X86_FRAME_POINTER : ARM_FRAME_POINTER,
    };
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    if (!dwarf_attr(function, DW_AT_frame_base, &attribute) ||
        dwarf_getlocation_addr(&attribute, instruction, &steps, &count, 1) != 1 || count != 1)
        return frame;
    if (!is_x86 || steps->atom == DW_OP_call_frame_cfa)
        frame.stack_pointer.from = FTR_FROM_STACK_POINTER;
    else if (steps->atom == DW_OP_reg0 + frame.stack_register)
        frame.stack_pointer = stack_without_arguments(info->code, function, instruction);

    if (steps->atom == DW_OP_call_frame_cfa)
        frame.base.from = FTR_FROM_CFA;
    else if (steps->atom == DW_OP_reg0 + frame.frame_register)
        frame.base.from = FTR_FROM_FRAME_POINTER;
    else if (steps->atom == DW_OP_reg0 + frame.stack_register)
        frame.base = frame.stack_pointer;
    return frame;
}

struct ftr_position ftr_position_of(const struct ftr_frame_base *frame, Dwarf_Attribute *location,
                                    const Dwarf_Op *steps, size_t count)
{
    struct ftr_position position = {FTR_FROM_NOTHING, 0};
    Dwarf_Attribute indexed;
    if (!count || count > 2 || (count == 2 && steps[1].atom != DW_OP_plus_uconst))
        return position;
    uint64_t offset = steps->number;
    if (steps->atom == DW_OP_addrx || steps->atom == DW_OP_GNU_addr_index) {
        if (dwarf_getlocation_attr(location, steps, &indexed) == 0 &&
            dwarf_formaddr(&indexed, &offset) == 0 && offset)
            position.from = FTR_FROM_MODULE;
    } else if (steps->atom == DW_OP_addr && offset) { /* 0 if the linker discarded it */
        position.from = FTR_FROM_MODULE;
    } else if (frame && steps->atom == DW_OP_fbreg) {
        position = frame->base;
    } else if (frame && steps->atom == DW_OP_breg0 + frame->stack_register) {
        position = frame->stack_pointer;
    } else if (frame && steps->atom == DW_OP_breg0 + frame->frame_register) {
        position.from = FTR_FROM_FRAME_POINTER;
    }
    position.offset += offset + (count == 2 ? steps[1].number : 0);
    return position;
}
