#include "read/variables/variables.h"

#include "base/intmap.h"
#include "read/variables/answers.h"
#include "read/variables/slots.h"
#include "read/variables/types.h"
#include <dwarf.h>
#include <gelf.h>
#include <string.h>
#include <sys/param.h>

/* What has been read of one binary. */
struct ftr_variable_tables {
    uint64_t low, high; /* of its segments */
    bool has_statics;
    struct ftr_slots statics;
    struct ftr_intmap frames;       /* slots, by instruction */
    struct ftr_intmap declarations; /* by the offset of their entry */
};

static struct ftr_variable_tables *tables_of(const struct ftr_debug_info *info)
{
    if (*info->variables)
        return *info->variables;
    struct ftr_variable_tables *tables = ftr_alloc(1, sizeof *tables);
    tables->low = UINT64_MAX;
    GElf_Phdr segment;
    for (int i = 0; info->dwarf && gelf_getphdr(dwarf_getelf(info->dwarf), i, &segment); i++) {
        if (segment.p_type == PT_LOAD) {
            tables->low = MIN(tables->low, segment.p_vaddr);
            tables->high = MAX(tables->high, segment.p_vaddr + segment.p_memsz);
        }
    }
    return *info->variables = tables;
}

static const char *copy_of(const char *text)
{
    return text ? ftr_strdup(text) : NULL;
}

/* dwarf_decl_file() refuses the number 0, which clang gives to a unit's own file. */
static const char *file_of(Dwarf_Die *die)
{
    Dwarf_Attribute number;
    Dwarf_Die unit;
    Dwarf_Files *files;
    return dwarf_attr_integrate(die, DW_AT_decl_file, &number) &&
                   dwarf_cu_die(number.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) &&
                   dwarf_getsrcfiles(&unit, &files, NULL) == 0
               ? dwarf_filesrc(files, ftr_die_number(die, DW_AT_decl_file), NULL, NULL)
               : NULL;
}

static bool has_request(Dwarf_Die *scope, unsigned depth)
{
    FTR_EACH_CHILD (die, scope) {
        if (dwarf_tag(&die) == DW_TAG_variable
                ? strstr(ftr_type_of_die(&die)->name, "equest") != NULL
                : dwarf_tag(&die) == DW_TAG_lexical_block && depth < FTR_MAX_SCOPES &&
                      has_request(&die, depth + 1))
            return true;
    }
    return false;
}

/* NULL for a variable that the compiler made. */
static const struct ftr_declaration *declaration_of(const struct ftr_debug_info *info,
                                                    const struct ftr_slot *slot)
{
    struct ftr_variable_tables *tables = tables_of(info);
    struct ftr_declaration *declared = ftr_intmap_get(&tables->declarations, slot->die);
    Dwarf_Die die, function;
    if (declared || !dwarf_offdie(info->dwarf, slot->die, &die) ||
        !ftr_die_string(&die, DW_AT_name))
        return declared;
    declared = ftr_intmap_obtain(&tables->declarations, slot->die, sizeof *declared);
    *declared = (struct ftr_declaration){
        .name = copy_of(ftr_die_string(&die, DW_AT_name)),
        .file = copy_of(file_of(&die)),
        .line = (unsigned)ftr_die_number(&die, DW_AT_decl_line),
        .type = ftr_type_of_die(&die),
        .is_fortran = ftr_is_fortran(&die),
    };
    if (slot->function && dwarf_offdie(info->dwarf, slot->function, &function)) {
        declared->function = copy_of(ftr_die_string(&function, DW_AT_name));
        /* The compiler may merge a function's own wait with one that lies outside it. */
        declared->is_inlined = dwarf_tag(&function) == DW_TAG_inlined_subroutine &&
                               declared->function && !declared->is_fortran &&
                               !has_request(&function, 0);
    }
    return declared;
}

/* False if the variables at this address cannot all be told. */
static bool add(struct ftr_variables *found, const struct ftr_debug_info *info,
                const struct ftr_slot *slot, uint64_t start, uint64_t limit)
{
    const struct ftr_declaration *declared = declaration_of(info, slot);
    if (!declared)
        return false;
    /* Each procedure that uses a common block declares it again. */
    for (const struct ftr_variable *each = found->all; each < found->all + found->count; each++)
        if (each->start == start && each->limit == limit &&
            each->declared->type->size == declared->type->size &&
            strcmp(each->declared->type->name, declared->type->name) == 0 &&
            (declared->is_fortran || each->declared->type == declared->type))
            return true;
    if (found->count == FTR_MAX_VARIABLES)
        return false;
    found->all[found->count++] = (struct ftr_variable){declared, start, limit};
    return true;
}

/* 0 unless the variable lies within the frame. */
static uint64_t start_in(const struct ftr_stack_frame *frame, const struct ftr_slot *slot)
{
    uint64_t from = slot->position.from == FTR_FROM_CFA             ? frame->cfa
                    : slot->position.from == FTR_FROM_STACK_POINTER ? frame->stack
                                                                    : frame->pointer;
    uint64_t start = from + slot->position.offset;
    return from && start >= frame->stack && start < frame->cfa && slot->size <= frame->cfa - start
               ? start
               : 0;
}

/* Variables that overlap while both are in scope are equivalenced. */
static uint64_t limit_in(const struct ftr_stack_frame *frame, const struct ftr_slots *slots,
                         uint64_t end)
{
    for (size_t i = 0; i < slots->count; i++) {
        const struct ftr_slot *slot = &slots->all[i];
        uint64_t start = slot->in_scope ? start_in(frame, slot) : 0;
        if (start && start < end && start + slot->size > end)
            return limit_in(frame, slots, start + slot->size);
    }
    return end;
}

static void find_locals(const struct ftr_stack_frame *frame, uint64_t address,
                        struct ftr_variables *found)
{
    struct ftr_debug_info info = ftr_debug_info_lock(frame->module);
    struct ftr_intmap *frames = &tables_of(&info)->frames;
    struct ftr_slots *slots = ftr_intmap_get(frames, frame->instruction);
    if (!slots) {
        slots = ftr_intmap_obtain(frames, frame->instruction, sizeof *slots);
        *slots = ftr_slots_of_frame(&info, frame->instruction);
    }
    bool is_whole = true;
    for (int in_scope = 1; in_scope >= 0 && (in_scope || found->count); in_scope--) {
        for (size_t i = 0; i < slots->count; i++) {
            const struct ftr_slot *slot = &slots->all[i];
            uint64_t start = slot->in_scope == in_scope ? start_in(frame, slot) : 0;
            if (start && address - start < slot->size)
                is_whole &=
                    add(found, &info, slot, start, limit_in(frame, slots, start + slot->size));
        }
    }
    if (!is_whole)
        found->count = 0;
    if (!slots->count) {
        found->low = frame->stack;
        found->high = frame->cfa;
    }
    ftr_debug_info_unlock();
}

static void find_among(const struct ftr_debug_info *info, const struct ftr_slots *slots,
                       uint64_t base, uint64_t offset, struct ftr_variables *found)
{
    size_t started = 0; /* variables that start at or before the offset */
    for (size_t end = slots->count; started < end;) {
        size_t middle = started + (end - started) / 2;
        if (slots->all[middle].position.offset <= offset)
            started = middle + 1;
        else
            end = middle;
    }
    bool is_whole = true;
    while (started--) {
        const struct ftr_slot *slot = &slots->all[started];
        uint64_t start = base + slot->position.offset, within = offset - slot->position.offset;
        if (within >= slot->storage)
            break;
        if (within < slot->size)
            is_whole &= add(found, info, slot, start, start + slot->storage);
    }
    if (!is_whole)
        found->count = 0;
}

/* `found` comes with a range that holds no frame and no other module's start. */
static void find_statics(const struct ftr_stack_frame *frame, uint64_t address,
                         struct ftr_variables *found)
{
    struct ftr_debug_info info = ftr_debug_info_lock(frame->module);
    struct ftr_variable_tables *tables = tables_of(&info);
    uint64_t offset = address - frame->base;
    if (offset >= tables->high) {
        found->low = MAX(found->low, frame->base + tables->high);
    } else {
        if (!tables->has_statics && offset >= tables->low) {
            tables->statics = ftr_slots_of_module(&info);
            tables->has_statics = true;
        }
        find_among(&info, &tables->statics, frame->base, offset, found);
        found->low = found->high = address;
    }
    ftr_debug_info_unlock();
}

size_t ftr_frame_holding(const struct ftr_stack_frame *frames, size_t count, uint64_t address)
{
    size_t index = 0;
    while (index < count && (address < frames[index].stack || address >= frames[index].cfa))
        index++;
    return index;
}

static void narrow(struct ftr_variables *found, uint64_t address, uint64_t border)
{
    if (border <= address)
        found->low = MAX(found->low, border);
    else
        found->high = MIN(found->high, border);
}

static void look_up(const struct ftr_stack_frame *frames, size_t count, uint64_t address,
                    struct ftr_variables *found)
{
    found->count = 0;
    found->low = found->high = address;
    found->frame = ftr_frame_holding(frames, count, address);
    if (found->frame < count) {
        if (frames[found->frame].module)
            find_locals(&frames[found->frame], address, found);
        return;
    }
    found->low = 0;
    found->high = UINT64_MAX;
    const struct ftr_stack_frame *nearest = NULL;
    for (const struct ftr_stack_frame *frame = frames; frame < frames + count; frame++) {
        narrow(found, address, frame->stack);
        narrow(found, address, frame->cfa);
        narrow(found, address, frame->base);
        if (frame->module && frame->base <= address && (!nearest || frame->base > nearest->base))
            nearest = frame;
    }
    if (nearest)
        find_statics(nearest, address, found);
}

void ftr_variables_at(const struct ftr_stack_frame *frames, size_t count, uint64_t address,
                      struct ftr_variables *found)
{
    look_up(frames, count, address, found);
    ftr_answer_on_address(frames, count, address, found);
}
