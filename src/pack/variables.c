/* Each record is a kind and then numbers and strings. Types and declarations are numbered from 1,
 * and come before the records that refer to them. */
#include "pack/variables.h"

#include "read/variables/answers.h"
#include "read/variables/functions.h"
#include <stdlib.h>
#include <sys/param.h>

enum record {
    TYPE = 1,
    DECLARATION,
    ANSWER,
};

enum {
    MAX_DEPTH = 64, /* of types; more than any that is read from debug information */
    MAX_MEMBERS = 1 << 16,
};

struct encoder {
    const struct ftr_copier *copier;
    struct ftr_text *out;
    struct ftr_intmap types, declarations; /* their numbers, by address */
};

#define PUT_NUMBERS(self, ...)                                                                     \
    put_numbers(self, (uint64_t[]){__VA_ARGS__}, FTR_COUNT(((uint64_t[]){__VA_ARGS__})))
static void put_numbers(struct encoder *self, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ftr_text_varint(self->out, numbers[i]);
}

static void put_name(struct encoder *self, const char *name)
{
    ftr_string_copy(self->copier, FTR_MEANS_IDENTIFIER, name, self->out);
}

static uint64_t number_of(const struct ftr_intmap *numbers, const void *thing)
{
    const uint64_t *number = ftr_intmap_get(numbers, (uintptr_t)thing);
    return number ? *number : 0;
}

static void give_number(struct ftr_intmap *numbers, const void *thing)
{
    uint64_t *number = ftr_intmap_obtain(numbers, (uintptr_t)thing, sizeof *number);
    *number = numbers->count;
}

// NOLINTNEXTLINE(misc-no-recursion): types have a limited depth
static void put_type(struct encoder *self, const struct ftr_variable_type *type)
{
    if (!type || number_of(&self->types, type))
        return;
    put_type(self, type->element);
    for (size_t i = 0; i < type->member_count; i++)
        put_type(self, type->members[i].type);
    PUT_NUMBERS(self, TYPE, type->holds, type->size, type->unit, type->is_open,
                number_of(&self->types, type->element), type->member_count);
    put_name(self, type->name);
    for (const struct ftr_member *each = type->members; each < type->members + type->member_count;
         each++) {
        PUT_NUMBERS(self, each->offset, number_of(&self->types, each->type));
        put_name(self, each->name);
    }
    give_number(&self->types, type);
}

static void put_declaration(struct encoder *self, const struct ftr_declaration *declared)
{
    if (number_of(&self->declarations, declared))
        return;
    put_type(self, declared->type);
    PUT_NUMBERS(self, DECLARATION, number_of(&self->types, declared->type), declared->line,
                declared->is_fortran, declared->is_inlined);
    put_name(self, declared->name);
    put_name(self, declared->function);
    ftr_string_copy(self->copier, FTR_MEANS_CODE, declared->file, self->out);
    give_number(&self->declarations, declared);
}

void ftr_kept_variables_encode(const struct ftr_copier *copier, struct ftr_text *out)
{
    struct encoder self = {.copier = copier, .out = out};
    const struct ftr_kept_answer *answer;
    for (uint32_t at = 0; (answer = ftr_intmap_next(ftr_answers_kept(), &at));) {
        const struct ftr_variable *end = answer->variables + answer->count;
        for (const struct ftr_variable *each = answer->variables; each < end; each++)
            put_declaration(&self, each->declared);
        PUT_NUMBERS(&self, ANSWER, answer->question, answer->value, answer->count);
        for (const struct ftr_variable *each = answer->variables; each < end; each++)
            PUT_NUMBERS(&self, number_of(&self.declarations, each->declared), each->start,
                        each->limit);
    }
    ftr_intmap_clear(&self.types, free);
    ftr_intmap_clear(&self.declarations, free);
}

struct decoder {
    const uint8_t *at, *end;
    bool failed;
};

struct deep_type {
    struct ftr_variable_type type;
    unsigned depth;
};

/* Those of all packs, which last as long as the process, and where the current pack's begin. */
static struct known {
    struct ftr_pointers list;
    size_t first;
} types, declarations, strings;

static uint64_t take_number(struct decoder *self, uint64_t most)
{
    self->failed |= self->at >= self->end;
    uint64_t number = self->failed ? 0 : ftr_varint_get(&self->at);
    self->failed |= self->at > self->end || number > most;
    return self->failed ? 0 : number;
}

static size_t take_size(struct decoder *self, size_t most)
{
    size_t size = take_number(self, most);
    self->failed |= self->at > self->end || size > (size_t)(self->end - self->at);
    return self->failed ? 0 : size;
}

static const char *take_string(struct decoder *self, const char *if_empty)
{
    size_t size = take_size(self, SIZE_MAX);
    if (!size)
        return if_empty;
    char *string = ftr_copy(self->at, size);
    self->at += size;
    ftr_pointers_add(&strings.list, string);
    return string;
}

static void *take_reference(struct decoder *self, const struct known *known)
{
    uint64_t number = take_number(self, known->list.count - known->first);
    return number ? known->list.all[known->first + number - 1] : NULL;
}

static const struct ftr_variable_type *take_part(struct decoder *self, struct deep_type *whole)
{
    const struct deep_type *part = take_reference(self, &types);
    whole->depth = MAX(whole->depth, part ? part->depth + 1 : 0);
    return part ? &part->type : NULL;
}

/* Analyses divide by the sizes of types that have parts. */
static void take_type(struct decoder *self)
{
    struct deep_type *deep = ftr_alloc(1, sizeof *deep);
    struct ftr_variable_type *type = &deep->type;
    type->holds = (enum ftr_holds)take_number(self, FTR_HOLDS_MEMBERS);
    type->size = take_number(self, UINT64_MAX);
    type->unit = take_number(self, UINT64_MAX);
    type->is_open = take_number(self, true);
    type->element = take_part(self, deep);
    type->member_count = take_size(self, MAX_MEMBERS);
    type->name = take_string(self, "");
    type->members = ftr_alloc(type->member_count, sizeof *type->members);
    for (size_t i = 0; i < type->member_count; i++) {
        type->members[i].offset = take_number(self, UINT64_MAX);
        type->members[i].type = take_part(self, deep);
        type->members[i].name = take_string(self, NULL);
        self->failed |= !type->members[i].type;
    }
    self->failed |= deep->depth > MAX_DEPTH || (type->holds != FTR_HOLDS_ANYTHING && !type->size) ||
                    (type->holds == FTR_HOLDS_ELEMENTS && !(type->element && type->element->size));
    ftr_pointers_add(&types.list, deep);
}

static void take_declaration(struct decoder *self)
{
    struct ftr_declaration *declared = ftr_alloc(1, sizeof *declared);
    declared->type = take_reference(self, &types);
    declared->line = (unsigned)take_number(self, UINT32_MAX);
    declared->is_fortran = take_number(self, true);
    declared->is_inlined = take_number(self, true);
    declared->name = take_string(self, "");
    declared->function = take_string(self, NULL);
    declared->file = take_string(self, NULL);
    self->failed |= !declared->type || (declared->is_inlined && !declared->function);
    ftr_pointers_add(&declarations.list, declared);
}

static void take_answer(struct decoder *self)
{
    struct ftr_variable variables[FTR_MAX_VARIABLES];
    uint64_t question = take_number(self, UINT64_MAX), value = take_number(self, FTR_UNKNOWN);
    size_t count = take_number(self, FTR_MAX_VARIABLES);
    for (size_t i = 0; i < count; i++) {
        variables[i].declared = take_reference(self, &declarations);
        variables[i].start = take_number(self, UINT64_MAX);
        variables[i].limit = take_number(self, UINT64_MAX);
        self->failed |= !variables[i].declared;
    }
    if (!self->failed)
        ftr_answers_add(question, value, variables, count);
}

void ftr_kept_variables_decode(struct ftr_text *bytes)
{
    static void (*const takers[])(struct decoder *) = {
        [TYPE] = take_type, [DECLARATION] = take_declaration, [ANSWER] = take_answer};
    memset(ftr_text_room(bytes, FTR_VARINT_MAX), 0, FTR_VARINT_MAX);
    const uint8_t *start = (const uint8_t *)bytes->data;
    struct decoder self = {.at = start, .end = start + bytes->size};
    types.first = types.list.count;
    declarations.first = declarations.list.count;
    for (uint64_t kind; (kind = take_number(&self, ANSWER));)
        takers[kind](&self);
}
