/* The parts of the renderer, for each other. */
#pragma once

#include "read/journal/reader.h"
#include "read/render/emit.h"

void ftr_render_word(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                     const struct ftr_type *type, uint64_t word);

void ftr_render_flow(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                     struct ftr_value value);
void ftr_render_event(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_item *item);
