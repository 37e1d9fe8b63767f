/* The sentences of a printed report. */
#pragma once

#include "read/journal/reader.h"

/* What the journal's tail says around one event. All items are copies. */
struct ftr_journal_tail {
    struct ftr_reader *reader;
    const char *journal;
    struct ftr_item *event;
    struct ftr_item *exception; /* the uncaught one that led to it, or NULL */
    struct ftr_item **calls;    /* in the reader's order */
    size_t call_count, call_capacity;
};

/* These add whole lines with no prefix. The headline is a single line. */
void ftr_postmortem_headline(struct ftr_text *out, const struct ftr_journal_tail *tail);
void ftr_postmortem_details(struct ftr_text *out, const struct ftr_journal_tail *tail);
