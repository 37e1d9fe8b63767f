/* What the renderer's files use of each other: call.c uses piece.c, value.c and word.c in turn. */
#pragma once

#include "read/journal/reader.h"
#include "read/render/emit.h"

/* `reader` may be NULL unless the word is a time, a site, a label or a code address. */
void ftr_render_word(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                     const struct ftr_type *type, uint64_t word);

/* Adds a value on one line, with no newline after it. */
void ftr_render_flow(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                     struct ftr_value value);
void ftr_render_event(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_item *item);
