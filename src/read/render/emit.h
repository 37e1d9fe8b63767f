/* Writes nested data as YAML or JSON. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

enum ftr_syntax {
    FTR_YAML,
    FTR_JSON, /* always on one line */
};

enum ftr_style {
    FTR_BLOCK, /* a line for each entry, unless inside a flow container */
    FTR_FLOW,
};

enum {
    FTR_EMIT_DEPTH = 40
};

/* Set `out`, `syntax` and maybe `drain`; zero the rest. Closing the outermost container ends the
 * line. */
struct ftr_emitter {
    struct ftr_text *out;
    enum ftr_syntax syntax;
    void (*drain)(struct ftr_text *out); /* if set, it takes and empties `out` now and then */
    unsigned depth;
    struct {
        bool is_map, flow, empty;
    } open[FTR_EMIT_DEPTH + 1];
};

void ftr_emit_map(struct ftr_emitter *emitter, enum ftr_style style);
void ftr_emit_list(struct ftr_emitter *emitter, enum ftr_style style);
void ftr_emit_end(struct ftr_emitter *emitter);
void ftr_emit_key(struct ftr_emitter *emitter, const char *key);
void ftr_emit_key_text(struct ftr_emitter *emitter, const char *bytes, size_t size);

void ftr_emit_null(struct ftr_emitter *emitter);
void ftr_emit_bool(struct ftr_emitter *emitter, bool value);
void ftr_emit_int(struct ftr_emitter *emitter, int64_t value);
void ftr_emit_uint(struct ftr_emitter *emitter, uint64_t value);
void ftr_emit_real(struct ftr_emitter *emitter, double value);
void ftr_emit_string(struct ftr_emitter *emitter, const char *string); /* quoted; NULL is null */
void ftr_emit_text(struct ftr_emitter *emitter, const char *bytes, size_t size);
void ftr_emit_name(struct ftr_emitter *emitter, const char *name); /* quoted only if need be */

/* Starts a scalar that the caller adds to `out` itself. */
void ftr_emit_scalar(struct ftr_emitter *emitter);

/* Bare scalars, for such callers. */
void ftr_text_name(struct ftr_text *out, enum ftr_syntax syntax, const char *bytes, size_t size);
void ftr_text_real(struct ftr_text *out, enum ftr_syntax syntax, double value);
