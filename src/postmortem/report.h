/* The short report that a failing or hung process prints about itself. */
#pragma once

#include "read/journal/reader.h"

enum {
    FTR_LAST_CALLS = 4
};

/* What the journal's tail says around one event. All items are copies. */
struct ftr_scene {
    struct ftr_reader *reader;
    const char *journal;
    struct ftr_item *event;
    struct ftr_item **calls; /* in the reader's order */
    size_t call_count, call_capacity;
};

/* These add whole lines with no prefix. The headline is one. */
void ftr_postmortem_headline(struct ftr_text *out, const struct ftr_scene *scene);
void ftr_postmortem_details(struct ftr_text *out, const struct ftr_scene *scene);
void ftr_postmortem_frames(struct ftr_text *out, struct ftr_reader *reader,
                           struct ftr_value backtrace);

/* Adds the user's frame, or else the innermost outside the C library. */
void ftr_postmortem_place(struct ftr_text *out, struct ftr_reader *reader,
                          struct ftr_value backtrace);

/* Cuts what was added since `start` to about `limit` bytes, and marks the cut. */
void ftr_postmortem_shorten(struct ftr_text *out, size_t start, size_t limit);
