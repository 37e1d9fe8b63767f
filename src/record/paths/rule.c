/* The layout is that of the Linux Standard Base, "Exception Frames"; the instructions are those of
 * DWARF 5, section 6.4.2. */
#include "record/paths/rule.h"

#include "base/varint.h"
#include <dwarf.h>
#include <string.h>

#ifdef __aarch64__
static const uint8_t base_registers[] = {29, 19, 31};
#else
static const uint8_t base_registers[] = {6, 3, 7}; /* rbp, rbx, rsp */
#endif

enum {
    REMEMBERED_MAX = 4,
    NEGATE_RETURN_STATE = 0x2d, /* aarch64: the return address is signed from here on, or no more */
};

struct program {
    const uint8_t *at, *end;
    uint64_t code_unit, return_register;
    int64_t data_unit;
    uint8_t pointer_encoding;
    bool has_augmentation;
    uintptr_t location;
    struct ftr_rule rule, initial, remembered[REMEMBERED_MAX];
    unsigned remembered_count;
};

static uint64_t take_fixed(const uint8_t **at, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, *at, size);
    *at += size;
    return value;
}

static int64_t take_signed(const uint8_t **at)
{
    const uint8_t *start = *at;
    uint64_t value = ftr_varint_get(at);
    size_t bits = 7 * (size_t)(*at - start);
    return (int64_t)(bits < 64 && (*at)[-1] & 0x40 ? value | UINT64_MAX << bits : value);
}

static uintptr_t take_pointer(const uint8_t **at, uint8_t encoding)
{
    uintptr_t base = (encoding & 0x70) == DW_EH_PE_pcrel ? (uintptr_t)*at : 0;
    switch (encoding & 0x0f) {
    case DW_EH_PE_uleb128:
        return base + ftr_varint_get(at);
    case DW_EH_PE_sleb128:
        return base + (uintptr_t)take_signed(at);
    case DW_EH_PE_udata2:
        return base + take_fixed(at, 2);
    case DW_EH_PE_sdata2:
        return base + (uintptr_t)(int16_t)take_fixed(at, 2);
    case DW_EH_PE_udata4:
        return base + take_fixed(at, 4);
    case DW_EH_PE_sdata4:
        return base + (uintptr_t)(int32_t)take_fixed(at, 4);
    default:
        return base + take_fixed(at, 8);
    }
}

static struct ftr_rule_address address_from(uint8_t base, int64_t offset)
{
    return (struct ftr_rule_address){(int32_t)offset,
                                     offset == (int32_t)offset ? base : FTR_BASE_UNKNOWN};
}

static uint8_t base_of(uint64_t number)
{
    for (size_t base = 0; base < sizeof base_registers; base++)
        if (base_registers[base] == number)
            return (uint8_t)base;
    return FTR_BASE_UNKNOWN;
}

/* NULL for a register that no step depends on. */
static struct ftr_rule_address *column(const struct program *program, struct ftr_rule *rule,
                                       uint64_t number)
{
    uint8_t base = base_of(number);
    return number == program->return_register ? &rule->return_address
           : base < FTR_SAVED_POINTERS        ? &rule->saved[base]
                                              : NULL;
}

static void set_register(struct program *program, uint64_t number, struct ftr_rule_address address)
{
    struct ftr_rule_address *kept = column(program, &program->rule, number);
    if (kept)
        *kept = address;
}

static void set_offset(struct program *program, uint64_t number, int64_t units)
{
    set_register(program, number, address_from(FTR_BASE_CFA, units * program->data_unit));
}

static void restore_register(struct program *program, uint64_t number)
{
    const struct ftr_rule_address *initial = column(program, &program->initial, number);
    if (initial)
        set_register(program, number, *initial);
}

/* Realigned frames and signal frames use a register plus an offset, and may then load from there.
 * Any other expression is unknown. */
static struct ftr_rule_address take_expression(const uint8_t **at, bool *loads)
{
    size_t size = ftr_varint_get(at);
    const uint8_t *operation = *at, *end = *at += size;
    struct ftr_rule_address unknown = {.base = FTR_BASE_UNKNOWN};
    *loads = false;
    if (size < 2 || *operation < DW_OP_breg0 || *operation > DW_OP_breg31)
        return unknown;
    uint8_t base = base_of(*operation++ - DW_OP_breg0);
    struct ftr_rule_address address = address_from(base, take_signed(&operation));
    *loads = operation < end && *operation == DW_OP_deref;
    return operation + *loads == end ? address : unknown;
}

static bool run_register_instruction(struct program *program, uint8_t operation)
{
    const uint8_t **at = &program->at;
    uint64_t number = ftr_varint_get(at);
    struct ftr_rule_address address = {.base = FTR_BASE_UNKNOWN};
    bool loads;
    switch (operation) {
    case DW_CFA_offset_extended:
        set_offset(program, number, (int64_t)ftr_varint_get(at));
        return true;
    case DW_CFA_offset_extended_sf:
        set_offset(program, number, take_signed(at));
        return true;
    case DW_CFA_restore_extended:
        restore_register(program, number);
        return true;
    case DW_CFA_undefined:
        address.base = FTR_BASE_UNDEFINED;
        break;
    case DW_CFA_same_value:
        address.base = FTR_BASE_UNCHANGED;
        break;
    case DW_CFA_register:
    case DW_CFA_val_offset:
    case DW_CFA_val_offset_sf:
        ftr_varint_get(at);
        break;
    case DW_CFA_expression:
    case DW_CFA_val_expression:
        address = take_expression(at, &loads);
        if (loads || operation == DW_CFA_val_expression)
            address.base = FTR_BASE_UNKNOWN;
        break;
    default:
        return false;
    }
    set_register(program, number, address);
    return true;
}

static bool run_instruction(struct program *program)
{
    const uint8_t **at = &program->at;
    struct ftr_rule *rule = &program->rule;
    uint8_t byte = *(*at)++, operand = byte & 0x3f, operation = byte & 0xc0 ? byte & 0xc0 : byte;
    switch (operation) {
    case DW_CFA_nop:
    case NEGATE_RETURN_STATE:
        return true;
    case DW_CFA_GNU_args_size:
        ftr_varint_get(at);
        return true;
    case DW_CFA_advance_loc:
        program->location += operand * program->code_unit;
        return true;
    case DW_CFA_advance_loc1:
    case DW_CFA_advance_loc2:
    case DW_CFA_advance_loc4:
        program->location +=
            take_fixed(at, (size_t)1 << (operation - DW_CFA_advance_loc1)) * program->code_unit;
        return true;
    case DW_CFA_set_loc:
        program->location = take_pointer(at, program->pointer_encoding);
        return true;
    case DW_CFA_offset:
        set_offset(program, operand, (int64_t)ftr_varint_get(at));
        return true;
    case DW_CFA_restore:
        restore_register(program, operand);
        return true;
    case DW_CFA_remember_state:
        if (program->remembered_count == REMEMBERED_MAX)
            return false;
        program->remembered[program->remembered_count++] = *rule;
        return true;
    case DW_CFA_restore_state:
        if (!program->remembered_count)
            return false;
        *rule = program->remembered[--program->remembered_count];
        return true;
    case DW_CFA_def_cfa:
    case DW_CFA_def_cfa_sf:
    case DW_CFA_def_cfa_register:
        rule->cfa.base = base_of(ftr_varint_get(at));
        rule->cfa_is_stored = false;
        if (operation == DW_CFA_def_cfa_register)
            return true;
        __attribute__((fallthrough));
    case DW_CFA_def_cfa_offset:
    case DW_CFA_def_cfa_offset_sf:
        rule->cfa = address_from(rule->cfa.base,
                                 operation == DW_CFA_def_cfa || operation == DW_CFA_def_cfa_offset
                                     ? (int64_t)ftr_varint_get(at)
                                     : take_signed(at) * program->data_unit);
        return true;
    case DW_CFA_def_cfa_expression:
        rule->cfa = take_expression(at, &rule->cfa_is_stored);
        return true;
    default:
        return run_register_instruction(program, operation);
    }
}

static bool run(struct program *program, uintptr_t instruction)
{
    while (program->at < program->end && program->location <= instruction)
        if (!run_instruction(program))
            return false;
    return true;
}

static bool enter_record(struct program *program, const uint8_t *record)
{
    uint64_t size = take_fixed(&record, 4);
    program->at = record;
    program->end = record + size;
    return size && size != UINT32_MAX;
}

/* Reads the entry that many functions have in common (a CIE), and runs its instructions. */
static bool read_common(struct program *program, const uint8_t *record)
{
    const uint8_t **at = &program->at;
    if (!enter_record(program, record) || take_fixed(at, 4))
        return false;
    uint64_t version = take_fixed(at, 1);
    const char *letters = (const char *)*at;
    *at += strlen(letters) + 1;
    program->has_augmentation = *letters == 'z';
    if ((version != 1 && version != 3) || (*letters && !program->has_augmentation))
        return false;
    program->code_unit = ftr_varint_get(at);
    program->data_unit = take_signed(at);
    program->return_register = version == 1 ? take_fixed(at, 1) : ftr_varint_get(at);
    size_t size = program->has_augmentation ? ftr_varint_get(at) : 0;
    const uint8_t *data = *at;
    *at += size;
    for (; *letters; letters++) {
        uint8_t encoding = strchr("LPR", *letters) ? *data++ : 0;
        if (*letters == 'P')
            take_pointer(&data, encoding);
        else if (*letters == 'R')
            program->pointer_encoding = encoding;
        else if (*letters == 'S')
            program->rule.is_signal = true;
    }
    return run(program, UINTPTR_MAX);
}

/* The entry of the last function that starts at or before the instruction (an FDE), or NULL. */
static const uint8_t *search(const uint8_t *index, uintptr_t instruction)
{
    if (!index || index[0] != 1 || index[1] == DW_EH_PE_omit || index[2] == DW_EH_PE_omit ||
        index[3] != (DW_EH_PE_datarel | DW_EH_PE_sdata4))
        return NULL;
    const uint8_t *at = index + 4;
    take_pointer(&at, index[1]);
    size_t low = 0, high = take_pointer(&at, index[2]);
    const struct {
        int32_t start, entry;
    } *table = (const void *)at;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)index + (uintptr_t)table[middle].start <= instruction)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? index + table[low - 1].entry : NULL;
}

bool ftr_rule_find(const uint8_t *index, uintptr_t instruction, struct ftr_rule *rule,
                   uintptr_t *start)
{
    const struct ftr_rule_address unchanged = {.base = FTR_BASE_UNCHANGED};
    struct program program = {.rule = {.cfa.base = FTR_BASE_UNKNOWN,
                                       .return_address = unchanged,
                                       .saved = {unchanged, unchanged}}};
    const uint8_t *record = search(index, instruction);
    if (!record)
        return false;
    const uint8_t *link = record + 4, *at = link;
    if (!read_common(&program, link - take_fixed(&at, 4)) || !enter_record(&program, record))
        return false;
    program.initial = program.rule;
    program.location = take_pointer(&at, program.pointer_encoding);
    if (instruction - program.location >= take_pointer(&at, program.pointer_encoding & 0x0f))
        return false;
    *start = program.location;
    size_t skipped = program.has_augmentation ? ftr_varint_get(&at) : 0;
    program.at = at + skipped;
    if (!run(&program, instruction))
        return false;
    *rule = program.rule;
    return true;
}
