/* A backtrace in a few lines. The YAML has every frame. */
#pragma once

#include "read/journal/reader.h"

/* Adds whole lines with no prefix. */
void ftr_postmortem_frames(struct ftr_text *out, struct ftr_reader *reader,
                           struct ftr_value backtrace);

/* Both add words as ftr_frames_phrase() does. Where a backtrace has no frame of the user's, its
 * innermost one outside the C library is named. */
void ftr_postmortem_place(struct ftr_text *out, struct ftr_reader *reader,
                          struct ftr_value backtrace);
void ftr_postmortem_site(struct ftr_text *out, struct ftr_reader *reader, uint64_t site);

/* Cuts what was added since `start` to about `limit` bytes, and marks the cut. */
void ftr_postmortem_shorten(struct ftr_text *out, size_t start, size_t limit);
