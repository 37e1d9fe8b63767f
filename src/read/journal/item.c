#include "read/journal/item.h"

#include "read/journal/state.h"

struct ftr_value ftr_item_value(const struct ftr_item *item, const struct ftr_field *field)
{
    const struct ftr_definitions *definitions = &item->reader->definitions;
    struct ftr_value value = {.word = ftr_item_word(item, field), .definitions = definitions};
    if (!field || field->type) {
        value.type = field ? field->type : NULL;
        value.tag = value.word == FTR_ABSENT ? FTR_VALUE_NULL : FTR_VALUE_WORD;
        return value;
    }
    const struct ftr_phase *phase = field->flags & FTR_FIELD_EXIT ? &item->exit : &item->entry;
    if (!phase->values_size)
        return value;
    struct ftr_value list = {.tag = FTR_VALUE_LIST,
                             .at = phase->values,
                             .end = phase->values + phase->values_size,
                             .definitions = definitions};
    return ftr_value_at(list, field->index);
}

bool ftr_item_is_event(const struct ftr_item *item, const char *name)
{
    return item->event && strcmp(item->event, name) == 0;
}

static const void *move(uint8_t **to, const void *bytes, size_t size)
{
    const void *moved = *to;
    if (size)
        *to = mempcpy(*to, bytes, size);
    return moved;
}

struct ftr_item *ftr_item_copy(const struct ftr_item *item)
{
    const struct ftr_function *function = item->function;
    size_t entry_size = function ? function->entry_words * sizeof(uint64_t) : 0;
    size_t exit_size = function && !item->unfinished ? function->exit_words * sizeof(uint64_t) : 0;
    size_t name_size = function ? 0 : strlen(item->event) + 1;
    size_t body_size = function ? 0 : (size_t)(item->body.end - item->body.at);
    struct ftr_item *copy =
        ftr_alloc(1, sizeof *copy + entry_size + exit_size + item->entry.values_size +
                         item->exit.values_size + name_size + body_size + FTR_VARINT_MAX);
    *copy = *item;
    uint8_t *to = (uint8_t *)(copy + 1);
    copy->entry.words = move(&to, item->entry.words, entry_size);
    copy->exit.words = move(&to, item->exit.words, exit_size);
    copy->entry.values = move(&to, item->entry.values, item->entry.values_size);
    copy->exit.values = move(&to, item->exit.values, item->exit.values_size);
    if (!function) {
        copy->event = move(&to, item->event, name_size);
        copy->body.at = move(&to, item->body.at, body_size);
        copy->body.end = to;
    }
    return copy;
}

bool ftr_is_of_layer(const struct ftr_function *function, const char *layer)
{
    const char *role = function->roles;
    for (; *layer && *layer == *role; layer++)
        role++;
    return !*layer && (!*role || *role == ' ');
}
