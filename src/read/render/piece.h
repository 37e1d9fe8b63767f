/* One field of a call or of a struct, with the text that it last had. Most arguments repeat, so
 * most of a line is copied rather than formatted. */
#pragma once

#include "read/render/digits.h"
#include "read/render/parts.h"

enum {
    FTR_PIECE_BLOCK = 32 /* text is copied in whole blocks, and has one to spare */
};

/* How a type shows the words from 0 to INT32_MAX, if all are digits after one prefix: request7. */
struct ftr_numbering {
    char prefix[16];
    uint8_t prefix_size;
    bool applies, quoted;
};

struct ftr_piece {
    const struct ftr_field *field;
    struct ftr_text text; /* ", key: ", then the kept word */
    uint32_t key_size;
    bool has_word, is_peer;
    struct ftr_numbering numbering; /* of its word, or of its array's */
    uint64_t word;                  /* the last one shown */

    /* The fields of the struct, or of the structs in the array, that it last held. */
    const struct ftr_type *inner_type;
    struct ftr_piece *inner;
};

/* Adds ", key: ". */
void ftr_piece_put_key(struct ftr_text *out, enum ftr_syntax syntax, const char *key);

void ftr_piece_start(struct ftr_piece *piece, enum ftr_syntax syntax,
                     const struct ftr_field *field);
void ftr_piece_free(struct ftr_piece *piece);

/* In all of these, `skip` is 2 to leave out the comma before a first key, else 0. */

FTR_INLINE void ftr_piece_copy(struct ftr_text *out, const char *from, size_t size)
{
    char *at = ftr_text_room(out, size + FTR_PIECE_BLOCK);
    memcpy(at, from, FTR_PIECE_BLOCK);
    for (size_t done = FTR_PIECE_BLOCK; done < size; done += FTR_PIECE_BLOCK)
        memcpy(at + done, from + done, FTR_PIECE_BLOCK);
    out->size += size;
}

FTR_INLINE bool ftr_numbering_put(struct ftr_text *out, const struct ftr_numbering *numbering,
                                  uint64_t word)
{
    if (!numbering->applies || word > INT32_MAX)
        return false;
    char *at = ftr_text_room(out, sizeof numbering->prefix + FTR_DIGITS_MAX);
    memcpy(at, numbering->prefix, sizeof numbering->prefix);
    at = ftr_digits_uint(at + numbering->prefix_size, word);
    *at = '"';
    out->size = (size_t)(at - out->data) + numbering->quoted;
    return true;
}

void ftr_piece_format(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                      struct ftr_piece *piece, uint64_t word);

/* False if it is a key that is left out. */
FTR_INLINE bool ftr_piece_put_word(struct ftr_text *out, enum ftr_syntax syntax,
                                   struct ftr_reader *reader, struct ftr_piece *piece,
                                   uint64_t word, size_t skip)
{
    if (piece->has_word && word == piece->word) {
        ftr_piece_copy(out, piece->text.data + skip, piece->text.size - skip);
        return true;
    }
    if (word == FTR_ABSENT && piece->field->flags & FTR_FIELD_KEY)
        return false;
    ftr_piece_copy(out, piece->text.data + skip, piece->key_size - skip);
    if (word != piece->word && ftr_numbering_put(out, &piece->numbering, word)) {
        piece->has_word = false;
        piece->word = word;
    } else {
        ftr_piece_format(out, syntax, reader, piece, word);
    }
    return true;
}

bool ftr_piece_put_value(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                         struct ftr_piece *piece, const struct ftr_value *value, size_t skip);
