#include "read/render/piece.h"

#include <stdlib.h>

static struct ftr_numbering numbering_of(enum ftr_syntax syntax, const struct ftr_type *type)
{
    struct ftr_numbering numbering = {0};
    if (!type || (type->class != FTR_CLASS_INT && type->class != FTR_CLASS_UINT &&
                  type->class != FTR_CLASS_HANDLE))
        return numbering;
    for (uint32_t i = 0; i < type->constant_count; i++)
        if (type->constants[i].value <= INT32_MAX)
            return numbering;
    struct ftr_text zero = {0};
    ftr_render_word(&zero, syntax, NULL, type, 0);
    numbering.quoted = zero.data[0] == '"';
    numbering.prefix_size = (uint8_t)(zero.size - 1 - numbering.quoted);
    numbering.applies = numbering.prefix_size <= sizeof numbering.prefix;
    if (numbering.applies)
        memcpy(numbering.prefix, zero.data, numbering.prefix_size);
    ftr_text_free(&zero);
    return numbering;
}

void ftr_piece_put_key(struct ftr_text *out, enum ftr_syntax syntax, const char *key)
{
    ftr_text_put(out, ", ");
    ftr_text_name(out, syntax, key, strlen(key));
    ftr_text_put(out, ": ");
}

void ftr_piece_start(struct ftr_piece *piece, enum ftr_syntax syntax, const struct ftr_field *field)
{
    *piece = (struct ftr_piece){.field = field, .numbering = numbering_of(syntax, field->type)};
    ftr_piece_put_key(&piece->text, syntax, field->name);
    ftr_text_room(&piece->text, FTR_PIECE_BLOCK);
    piece->key_size = (uint32_t)piece->text.size;
}

static void free_inner(struct ftr_piece *piece)
{
    for (uint32_t i = 0; piece->inner && i < piece->inner_type->field_count; i++)
        ftr_text_free(&piece->inner[i].text);
    free(piece->inner);
}

void ftr_piece_free(struct ftr_piece *piece)
{
    free_inner(piece);
    ftr_text_free(&piece->text);
}

void ftr_piece_format(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                      struct ftr_piece *piece, uint64_t word)
{
    size_t start = out->size;
    ftr_render_word(out, syntax, reader, piece->field->type, word);
    /* Only a word that has come twice in a row is worth keeping. */
    piece->has_word = word == piece->word;
    piece->word = word;
    if (piece->has_word) {
        piece->text.size = piece->key_size;
        ftr_text_add(&piece->text, out->data + start, out->size - start);
        ftr_text_room(&piece->text, FTR_PIECE_BLOCK);
    }
}

static void start_inner(struct ftr_piece *piece, enum ftr_syntax syntax,
                        const struct ftr_type *type)
{
    free_inner(piece);
    piece->inner_type = type;
    piece->numbering = numbering_of(syntax, type);
    piece->inner = ftr_alloc(type->field_count, sizeof *piece->inner);
    for (uint32_t i = 0; i < type->field_count; i++)
        ftr_piece_start(&piece->inner[i], syntax, &type->fields[i]);
}

FTR_INLINE void put_struct(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                           struct ftr_piece *piece, const uint64_t *words)
{
    size_t skip = 2;
    ftr_text_put(out, "{");
    for (uint32_t i = 0, count = piece->inner_type->field_count; i < count; i++)
        if (!(piece->inner[i].field->flags & FTR_FIELD_HIDDEN) &&
            ftr_piece_put_word(out, syntax, reader, &piece->inner[i], words[i], skip))
            skip = 0;
    ftr_text_put(out, "}");
}

bool ftr_piece_put_value(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                         struct ftr_piece *piece, const struct ftr_value *value, size_t skip)
{
    if (value->tag == FTR_VALUE_NULL && piece->field->flags & FTR_FIELD_KEY)
        return false;
    ftr_piece_copy(out, piece->text.data + skip, piece->key_size - skip);
    bool is_array = value->tag == FTR_VALUE_ARRAY && value->type->class != FTR_CLASS_CODE;
    if (!is_array && value->tag != FTR_VALUE_STRUCT) {
        ftr_render_flow(out, syntax, reader, *value);
        return true;
    }
    if (FTR_UNLIKELY(piece->inner_type != value->type))
        start_inner(piece, syntax, value->type);
    if (is_array)
        ftr_text_put(out, "[");
    struct ftr_value rest = *value;
    uint64_t words[FTR_MAX_WORDS];
    for (bool first = true; ftr_value_next_words(&rest, words); first = false) {
        if (!first)
            ftr_text_put(out, ", ");
        if (rest.type->field_count)
            put_struct(out, syntax, reader, piece, words);
        else if (!ftr_numbering_put(out, &piece->numbering, words[0]))
            ftr_render_word(out, syntax, reader, rest.type, words[0]);
    }
    if (is_array)
        ftr_text_put(out, "]");
    return true;
}
