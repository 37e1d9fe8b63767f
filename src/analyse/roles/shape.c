#include "analyse/roles/shape.h"

#include "base/text.h"

#define NAME(name) #name,
static const char *const role_names[] = {FTR_ROLES(NAME)};
static const char *const use_names[] = {FTR_USES(NAME)};

_Static_assert(FTR_ROLE_COUNT <= 64 && FTR_USE_COUNT <= 64, "one bit each");

/* One bit for each of the names that is among the words. */
static uint64_t bits_of(const char *words, const char *const *names, size_t count)
{
    uint64_t bits = 0;
    while (*words) {
        const char *word = words;
        while (*words && *words != ' ')
            words++;
        size_t length = (size_t)(words - word);
        words += *words == ' ';
        for (size_t index = 0; length && index < count; index++)
            if (names[index][0] == word[0] && strncmp(names[index], word, length) == 0 &&
                !names[index][length])
                bits |= UINT64_C(1) << index;
    }
    return bits;
}

uint64_t ftr_mpi_roles_of(const struct ftr_function *function)
{
    return ftr_is_of_layer(function, "mpi") ? bits_of(function->roles, role_names, FTR_ROLE_COUNT)
                                            : 0;
}

static uint64_t constant(const struct ftr_field *field, const char *name)
{
    uint64_t word;
    return field && field->type && ftr_constant_value(field->type, name, &word) ? word : FTR_ABSENT;
}

void ftr_shape_decode(struct ftr_shape *shape, const struct ftr_function *function)
{
    const struct ftr_field **fields = shape->fields;
    *shape = (struct ftr_shape){.roles = ftr_mpi_roles_of(function)};
    for (unsigned index = 0; index < function->field_count; index++) {
        const char *use = function->fields[index].use;
        uint64_t uses = use ? bits_of(use, use_names, FTR_USE_COUNT) : 0;
        for (; uses; uses &= uses - 1)
            fields[__builtin_ctzll(uses)] = &function->fields[index];
    }

    const struct ftr_field *rank = NULL;
    const enum ftr_use rank_uses[] = {FTR_USE_source, FTR_USE_dest, FTR_USE_root, FTR_USE_target};
    for (size_t index = 0; index < FTR_COUNT(rank_uses) && !rank; index++)
        rank = fields[rank_uses[index]];
    shape->any_source = constant(rank, "MPI_ANY_SOURCE");
    shape->proc_null = constant(rank, "MPI_PROC_NULL");
    shape->mpi_root = constant(rank, "MPI_ROOT");
    shape->any_tag = constant(fields[FTR_USE_recv_tag], "MPI_ANY_TAG");
    shape->in_place = constant(fields[FTR_USE_send_buffer], "MPI_IN_PLACE");

    const struct ftr_field *freed = fields[FTR_USE_freed];
    shape->frees_request = freed && freed->type && strcmp(freed->type->name, "request") == 0;
}

const char *ftr_constant_of(const struct ftr_item *call, const struct ftr_field *field)
{
    uint64_t word = ftr_item_word(call, field);
    return word == FTR_ABSENT ? NULL : ftr_constant_name(field->type, word);
}

uint64_t ftr_key_word(struct ftr_value map, const char *key)
{
    struct ftr_value value = ftr_value_get(map, key);
    return value.tag == FTR_VALUE_WORD ? value.word : FTR_ABSENT;
}

int64_t ftr_key_int(struct ftr_value map, const char *key, int64_t otherwise)
{
    return ftr_value_int(ftr_value_get(map, key), otherwise);
}

char *ftr_value_text(struct ftr_value value)
{
    if (value.tag == FTR_VALUE_STRING || value.tag == FTR_VALUE_NAME)
        return ftr_copy(value.at, (size_t)(value.end - value.at));
    const char *name =
        value.tag == FTR_VALUE_WORD ? ftr_constant_name(value.type, value.word) : NULL;
    return name ? ftr_strdup(name) : NULL;
}
