/* The one renderer of items, for the live YAML and for the command. */
#pragma once

#include "read/journal/reader.h"
#include "read/render/emit.h"
#include "read/render/frames.h"

/* Adds the item as one entry of a YAML sequence, or as one line of JSON. */
void ftr_render_item(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_item *item);

/* The same with `peer_rank` after `peer`, which only a reader of the whole run can know. It is left
 * out if it is negative. */
void ftr_render_item_with_peer(struct ftr_text *out, enum ftr_syntax syntax,
                               const struct ftr_item *item, int peer_rank);

/* Opens an event with the keys that all have. The caller ends every level of the emitter. */
void ftr_render_event_head(struct ftr_emitter *emitter, struct ftr_reader *reader,
                           const char *event, int64_t t);

/* Emits a value, or a call's `args` map, as the trace shows it. */
void ftr_render_value(struct ftr_emitter *emitter, struct ftr_reader *reader,
                      struct ftr_value value, enum ftr_style style);
void ftr_render_args(struct ftr_emitter *emitter, const struct ftr_item *call);

/* Both emit a list in the form of `backtrace`. The first has every frame of the path. */
void ftr_render_path(struct ftr_emitter *emitter, struct ftr_reader *reader,
                     struct ftr_call_path path, enum ftr_style style);
void ftr_render_frames(struct ftr_emitter *emitter, const struct ftr_frames *frames,
                       enum ftr_style style);

/* Adds a value for a sentence on a terminal: as in flow YAML, but a string has no quotes. */
void ftr_render_plain(struct ftr_text *out, struct ftr_reader *reader, struct ftr_value value);
