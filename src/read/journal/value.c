#include "read/journal/value.h"

#include "read/file/definitions.h"
#include "read/journal/item.h"
#include <string.h>

/* Every buffer of values has FTR_VARINT_MAX readable bytes after its end. */
FTR_INLINE bool take_number(const uint8_t **at, const uint8_t *end, uint64_t *number)
{
    if (*at >= end)
        return false;
    *number = ftr_varint_get(at);
    return *at <= end;
}

/* Counts the bytes that end a number, eight at a time. */
FTR_INLINE bool skip_numbers(const uint8_t **from, const uint8_t *end, uint64_t count)
{
    const uint64_t ones = 0x0101010101010101;
    const uint8_t *at = *from;
    while (count && at < end) {
        uint64_t bytes;
        memcpy(&bytes, at, sizeof bytes);
        uint64_t sums = (~bytes >> 7 & ones) * ones; /* each byte: the ends up to it */
        if (sums >> 56 >= count) {
            at += __builtin_ctzll((sums + (0x80 - count) * ones) & ones << 7) / 8 + 1;
            count = 0;
        } else {
            at += sizeof bytes;
            count -= sums >> 56;
        }
    }
    *from = at < end ? at : end;
    return !count && at <= end;
}

static struct ftr_value word_value(const struct ftr_definitions *definitions,
                                   const struct ftr_type *type, uint64_t word)
{
    return (struct ftr_value){.tag = word == FTR_ABSENT ? FTR_VALUE_NULL : FTR_VALUE_WORD,
                              .type = type,
                              .word = word,
                              .definitions = definitions};
}

FTR_INLINE bool take_typed(struct ftr_value *from, struct ftr_value *value)
{
    uint64_t number;
    if (!take_number(&from->at, from->end, &number))
        return false;
    const struct ftr_type *type = ftr_definitions_get(from->definitions, FTR_DEFINE_TYPE, number);
    if (!type || (value->tag != FTR_VALUE_ARRAY &&
                  (value->tag == FTR_VALUE_STRUCT) != (type->class == FTR_CLASS_STRUCT)))
        return false;
    value->type = type;
    value->word = type->field_count;
    if (value->tag != FTR_VALUE_STRUCT && !take_number(&from->at, from->end, &value->word))
        return false;
    if (value->tag == FTR_VALUE_WORD) {
        *value = word_value(from->definitions, type, ftr_word_unpack(value->word));
        return true;
    }
    uint64_t width = value->tag == FTR_VALUE_ARRAY && type->field_count ? type->field_count : 1;
    value->at = from->at;
    bool whole =
        value->word <= FTR_VALUES_MAX && skip_numbers(&from->at, from->end, value->word * width);
    value->end = from->at;
    return whole;
}

/* Takes a scalar, an array or a struct whole, but of a list or a map only its opening. */
FTR_INLINE bool take_token(struct ftr_value *from, struct ftr_value *value)
{
    if (from->at >= from->end || *from->at > FTR_VALUE_END)
        return false;
    *value = (struct ftr_value){.tag = *from->at++, .definitions = from->definitions};
    uint64_t size;
    switch (value->tag) {
    case FTR_VALUE_WORD:
    case FTR_VALUE_STRUCT:
    case FTR_VALUE_ARRAY:
        return take_typed(from, value);
    case FTR_VALUE_STRING:
    case FTR_VALUE_NAME:
    case FTR_VALUE_BYTES:
        if (!take_number(&from->at, from->end, &size) || size > (size_t)(from->end - from->at))
            return false;
        value->at = from->at;
        value->end = from->at += size;
        return true;
    default:
        return true;
    }
}

static bool opens(enum ftr_value_tag tag)
{
    return tag == FTR_VALUE_LIST || tag == FTR_VALUE_MAP;
}

static bool take_contents(struct ftr_value *from, struct ftr_value *value)
{
    value->at = from->at;
    struct ftr_value token;
    for (size_t depth = 1; depth;) {
        if (depth > FTR_VALUE_DEPTH || !take_token(from, &token))
            return false;
        depth += opens(token.tag);
        depth -= token.tag == FTR_VALUE_END;
    }
    value->end = from->at - 1;
    return true;
}

FTR_INLINE bool take_value(struct ftr_value *from, struct ftr_value *value)
{
    return take_token(from, value) && value->tag != FTR_VALUE_END &&
           (!opens(value->tag) || take_contents(from, value));
}

static bool take_element(struct ftr_value *array, struct ftr_value *element)
{
    const struct ftr_type *type = array->type;
    if (type->class != FTR_CLASS_STRUCT) {
        *element =
            word_value(array->definitions, type, ftr_word_unpack(ftr_varint_get(&array->at)));
        return true;
    }
    *element = *array;
    element->tag = FTR_VALUE_STRUCT;
    element->word = type->field_count;
    return skip_numbers(&array->at, array->end, type->field_count);
}

static bool take_field(struct ftr_value *structure, struct ftr_value *key,
                       struct ftr_value *element)
{
    const struct ftr_field *field =
        &structure->type->fields[structure->type->field_count - 1 - structure->word];
    *element = word_value(structure->definitions, field->type,
                          ftr_word_unpack(ftr_varint_get(&structure->at)));
    if (key)
        *key = (struct ftr_value){.tag = FTR_VALUE_NAME,
                                  .at = (const uint8_t *)field->name,
                                  .end = (const uint8_t *)field->name + strlen(field->name)};
    return true;
}

static bool take_pair(struct ftr_value *map, struct ftr_value *key, struct ftr_value *element)
{
    struct ftr_value unwanted;
    key = key ? key : &unwanted;
    return take_token(map, key) && (key->tag == FTR_VALUE_NAME || key->tag == FTR_VALUE_STRING) &&
           take_value(map, element);
}

bool ftr_value_next(struct ftr_value *container, struct ftr_value *key, struct ftr_value *element)
{
    bool counted = container->tag == FTR_VALUE_ARRAY || container->tag == FTR_VALUE_STRUCT;
    if (counted && container->word && container->at < container->end) {
        container->word--;
        return container->tag == FTR_VALUE_ARRAY ? take_element(container, element)
                                                 : take_field(container, key, element);
    }
    if ((container->tag == FTR_VALUE_LIST && take_value(container, element)) ||
        (container->tag == FTR_VALUE_MAP && take_pair(container, key, element)))
        return true;
    if (opens(container->tag))
        container->at = container->end;
    return false;
}

struct ftr_value ftr_value_at(struct ftr_value list, size_t index)
{
    struct ftr_value element;
    for (size_t i = 0; take_value(&list, &element); i++)
        if (i == index)
            return element;
    return word_value(list.definitions, NULL, FTR_ABSENT);
}

bool ftr_value_next_words(struct ftr_value *array, uint64_t words[FTR_MAX_WORDS])
{
    if ((array->tag != FTR_VALUE_ARRAY && array->tag != FTR_VALUE_STRUCT) || !array->word)
        return false;
    uint32_t width = array->type->field_count ? array->type->field_count : 1;
    array->word = array->tag == FTR_VALUE_ARRAY ? array->word - 1 : 0;
    const uint8_t *at = array->at;
    const uint8_t *end = array->end;
    for (uint32_t i = 0; i < width; i++)
        words[i] = ftr_word_unpack(at < end ? ftr_varint_get(&at) : 0);
    array->at = at;
    return true;
}

struct ftr_value ftr_value_get(struct ftr_value map_or_struct, const char *key)
{
    struct ftr_value name = {0};
    struct ftr_value element;
    while (ftr_value_next(&map_or_struct, &name, &element))
        if (ftr_value_is(name, key))
            return element;
    return word_value(map_or_struct.definitions, NULL, FTR_ABSENT);
}

int64_t ftr_value_int(struct ftr_value value, int64_t otherwise)
{
    return value.tag == FTR_VALUE_WORD ? (int64_t)value.word : otherwise;
}

bool ftr_value_is(struct ftr_value value, const char *text)
{
    if (value.tag == FTR_VALUE_STRING || value.tag == FTR_VALUE_NAME) {
        size_t size = (size_t)(value.end - value.at);
        return strlen(text) == size && memcmp(value.at, text, size) == 0;
    }
    if (value.tag != FTR_VALUE_WORD)
        return false;
    uint64_t word;
    if (value.type->class != FTR_CLASS_LABEL)
        return ftr_constant_value(value.type, text, &word) && word == value.word;
    const char *label = ftr_definitions_get(value.definitions, FTR_DEFINE_LABEL, value.word);
    return label && strcmp(label, text) == 0;
}
