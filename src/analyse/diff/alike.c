#include "analyse/diff/alike.h"

#include "base/text.h"

/* Programs also pass addresses as plain integers, and only those come near this size. */
static bool looks_like_address(uint64_t word)
{
    int64_t number = (int64_t)word;
    return number > INT64_C(1) << 40 || number < -(INT64_C(1) << 40);
}

static bool same_words(struct ftr_value one, struct ftr_value other, const char *name)
{
    if (one.type->class != other.type->class)
        return false;
    if (one.type->class == FTR_CLASS_HANDLE && ftr_has_word("request message", one.type->name))
        return true;
    if (one.type->class == FTR_CLASS_FLAGS)
        return one.word == other.word;
    const char *constant = ftr_constant_name(one.type, one.word);
    const char *other_constant = ftr_constant_name(other.type, other.word);
    if (constant || other_constant)
        return constant && other_constant && !strcmp(constant, other_constant);
    switch (one.type->class) {
    case FTR_CLASS_HEX:
        return one.word == other.word || !ftr_has_word("tag ignore", name);
    case FTR_CLASS_INT:
    case FTR_CLASS_UINT:
        return one.word == other.word ||
               (looks_like_address(one.word) && looks_like_address(other.word));
    case FTR_CLASS_BOOL:
    case FTR_CLASS_REAL:
    case FTR_CLASS_HANDLE:
    case FTR_CLASS_VERSION:
        return one.word == other.word;
    default:
        return true;
    }
}

static bool is_address(struct ftr_value value)
{
    return value.tag == FTR_VALUE_WORD && value.type->class == FTR_CLASS_HEX;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the value, up to a limit
static bool same_values(struct ftr_value one, struct ftr_value other, const char *name, int depth)
{
    if (one.tag != other.tag)
        return is_address(one) || is_address(other);
    if (one.tag == FTR_VALUE_WORD)
        return same_words(one, other, name);
    if (one.tag == FTR_VALUE_STRING || one.tag == FTR_VALUE_NAME)
        return strstr(name, "addr") || (one.end - one.at == other.end - other.at &&
                                        !memcmp(one.at, other.at, (size_t)(one.end - one.at)));
    while (depth < FTR_MAX_DEPTH) {
        struct ftr_value key = {0}, element, other_element;
        bool more = ftr_value_next(&one, &key, &element);
        if (more != ftr_value_next(&other, NULL, &other_element))
            return false;
        if (!more)
            break;
        char inner[32] = "";
        if (key.at && (size_t)(key.end - key.at) < sizeof inner)
            memcpy(inner, key.at, (size_t)(key.end - key.at));
        if (!same_values(element, other_element, *inner ? inner : name, depth + 1))
            return false;
    }
    return true;
}

const char *ftr_call_difference(const struct ftr_item *one, const struct ftr_item *other)
{
    const struct ftr_function *function = one->function;
    if (strcmp(function->name, other->function->name) != 0)
        return "function";
    bool starts_mpi = ftr_has_word(function->roles, "init");
    for (size_t i = 0; i < function->field_count; i++) {
        const struct ftr_field *field = &function->fields[i];
        if (starts_mpi && ftr_has_word("argc argv", field->name)) /* compared as a setting */
            continue;
        bool is_result = i + 1 == function->field_count && !strcmp(field->name, "ret");
        if (field->flags && !is_result)
            continue;
        if (is_result && one->unfinished != other->unfinished)
            return "unfinished";
        const struct ftr_field *twin = &other->function->fields[i];
        if (i >= other->function->field_count || strcmp(twin->name, field->name) != 0)
            twin = ftr_field_named(other->function, field->name);
        if (twin && (field->type || !(one->values_lost || other->values_lost)) &&
            !same_values(ftr_item_value(one, field), ftr_item_value(other, twin), field->name, 0))
            return field->name;
    }
    return NULL;
}
