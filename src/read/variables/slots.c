#include "read/variables/slots.h"

#include "base/memory.h"
#include "read/variables/types.h"
#include <dwarf.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

struct search {
    struct ftr_slots slots;
    struct ftr_frame_base base;
    uint64_t instruction;
    struct ftr_scopes scopes;
    unsigned innermost_line;
    bool is_fortran;
};

/* Where in a function the search is. */
struct scope {
    Dwarf_Off function;
    bool is_entered; /* it holds the instruction */
    unsigned line;   /* that its function has reached */
    unsigned depth;
};

static void add(struct ftr_slots *slots, Dwarf_Die *die, struct ftr_slot slot)
{
    slot.die = dwarf_dieoffset(die);
    slot.size = slot.storage = ftr_size_of_die(die);
    if (!slot.size)
        return;
    FTR_RESERVE(slots->all, slots->capacity, slots->count + 1);
    slots->all[slots->count++] = slot;
}

/* A variable that is declared further down may share its memory with a temporary until then. */
static void add_local(struct search *search, Dwarf_Die *die, struct scope scope)
{
    Dwarf_Attribute location;
    if (!dwarf_attr(die, DW_AT_location, &location))
        return;
    bool is_declared = ftr_die_number(die, DW_AT_decl_line) <= scope.line;
    size_t first = search->slots.count, count;
    Dwarf_Addr base, start, end;
    Dwarf_Op *steps;
    for (ptrdiff_t next = 0;
         (next = dwarf_getlocations(&location, next, &base, &start, &end, &steps, &count)) > 0;) {
        struct ftr_slot slot = {
            .position = ftr_position_of(&search->base, &location, steps, count),
            .function = scope.function,
            .in_scope = scope.is_entered && is_declared && start <= search->instruction &&
                        search->instruction < end,
        };
        if (slot.position.from > FTR_FROM_MODULE && (slot.in_scope || search->slots.count == first))
            add(&search->slots, die, slot);
    }
}

/* gfortran's lines of calls cannot be trusted, and Fortran declares everything first. */
static unsigned line_reached(struct search *search, Dwarf_Die *function)
{
    Dwarf_Die *functions = search->scopes.functions;
    unsigned line = 0;
    for (size_t i = 0; !search->is_fortran && i < search->scopes.count; i++)
        if (functions[i].addr == function->addr)
            line = i ? (unsigned)ftr_die_number(&functions[i - 1], DW_AT_call_line)
                     : search->innermost_line;
    return line ? line : UINT_MAX;
}

static void add_locals(struct search *search, Dwarf_Die *parent, struct scope scope)
{
    if (dwarf_tag(parent) != DW_TAG_lexical_block) {
        scope.function = dwarf_dieoffset(parent);
        scope.line = line_reached(search, parent);
    }
    FTR_EACH_CHILD (die, parent) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
            add_local(search, &die, scope);
        } else if ((tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine) &&
                   scope.depth < FTR_MAX_SCOPES) {
            struct scope inner = scope;
            inner.is_entered = dwarf_haspc(&die, search->instruction) > 0;
            inner.depth++;
            add_locals(search, &die, inner);
        }
    }
}

bool ftr_functions_at(const struct ftr_debug_info *info, uint64_t instruction,
                      struct ftr_scopes *scopes)
{
    Dwarf_Die unit;
    return info->dwarf && ftr_unit_find(info->dwarf, instruction, &unit) &&
           ftr_scopes_find(info->indexes, &unit, instruction, scopes);
}

struct ftr_slots ftr_slots_of_frame(const struct ftr_debug_info *info, uint64_t instruction)
{
    struct search search = {.instruction = instruction};
    if (!ftr_functions_at(info, instruction, &search.scopes))
        return search.slots;
    Dwarf_Die unit, *function = &search.scopes.functions[search.scopes.count - 1];
    int line = 0;
    dwarf_lineno(dwarf_getsrc_die(dwarf_diecu(function, &unit, NULL, NULL), instruction), &line);
    search.innermost_line = (unsigned)line;
    search.is_fortran = ftr_is_fortran(function);
    search.base = ftr_frame_base_at(info, function, instruction);
    add_locals(&search, function, (struct scope){.is_entered = true});
    return search.slots;
}

static void add_static(struct ftr_slots *slots, Dwarf_Die *die, Dwarf_Off function)
{
    Dwarf_Attribute location;
    Dwarf_Op *steps;
    size_t count;
    if (!dwarf_attr(die, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0)
        return;
    struct ftr_position position = ftr_position_of(NULL, &location, steps, count);
    if (position.from == FTR_FROM_MODULE)
        add(slots, die,
            (struct ftr_slot){.position = position, .function = function, .in_scope = true});
}

static uint64_t end_of(const struct ftr_slot *slot)
{
    return slot->position.offset + slot->storage;
}

static void share_storage(struct ftr_slots *slots, size_t first, size_t after)
{
    uint64_t end = 0;
    for (size_t i = first; i < after; i++)
        end = MAX(end, end_of(&slots->all[i]));
    for (size_t i = first; i < after; i++)
        slots->all[i].storage = end - slots->all[i].position.offset;
}

static void add_statics(struct ftr_slots *slots, Dwarf_Die *parent, Dwarf_Off function,
                        unsigned depth)
{
    FTR_EACH_CHILD (die, parent) {
        int tag = dwarf_tag(&die);
        size_t first = slots->count;
        if (tag == DW_TAG_variable)
            add_static(slots, &die, function);
        else if (depth < FTR_MAX_SCOPES && tag == DW_TAG_subprogram)
            add_statics(slots, &die, dwarf_dieoffset(&die), depth + 1);
        else if (depth < FTR_MAX_SCOPES && (tag == DW_TAG_lexical_block || tag == DW_TAG_module ||
                                            tag == DW_TAG_namespace || tag == DW_TAG_common_block))
            add_statics(slots, &die, tag == DW_TAG_common_block ? 0 : function, depth + 1);
        if (tag == DW_TAG_common_block)
            share_storage(slots, first, slots->count);
    }
}

static int by_address(const void *left, const void *right)
{
    const struct ftr_slot *one = left, *other = right;
    if (one->position.offset != other->position.offset)
        return one->position.offset < other->position.offset ? -1 : 1;
    return (one->die > other->die) - (one->die < other->die);
}

struct ftr_slots ftr_slots_of_module(const struct ftr_debug_info *info)
{
    struct ftr_slots slots = {0};
    Dwarf_Die unit;
    for (Dwarf_CU *each = NULL;
         info->dwarf && dwarf_get_units(info->dwarf, each, &each, NULL, NULL, &unit, NULL) == 0;)
        add_statics(&slots, &unit, 0, 0);
    if (slots.count)
        qsort(slots.all, slots.count, sizeof *slots.all, by_address);
    for (size_t first = 0, after; first < slots.count; first = after) {
        uint64_t end = end_of(&slots.all[first]);
        for (after = first + 1; after < slots.count && slots.all[after].position.offset < end;
             after++)
            end = MAX(end, end_of(&slots.all[after]));
        share_storage(&slots, first, after);
    }
    return slots;
}
