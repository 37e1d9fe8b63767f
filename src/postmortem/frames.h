/* A backtrace in a few lines. The YAML has every frame. */
#pragma once

#include "read/journal/reader.h"

/* Adds whole lines with no prefix. */
void ftr_postmortem_frames(struct ftr_text *out, struct ftr_reader *reader,
                           struct ftr_value backtrace);

/* Adds the user's frame, or else the innermost outside the C library. */
void ftr_postmortem_place(struct ftr_text *out, struct ftr_reader *reader,
                          struct ftr_value backtrace);

/* Cuts what was added since `start` to about `limit` bytes, and marks the cut. */
void ftr_postmortem_shorten(struct ftr_text *out, size_t start, size_t limit);
