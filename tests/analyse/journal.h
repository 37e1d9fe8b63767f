/* Writes one process's journal from the words of a script, as docs/journal.md lays it out. The real
 * recorder cannot serve, since a test chooses the times, hosts and lines. A tick is a nanosecond.
 */
#pragma once

#include "base/intmap.h"
#include "format/presence.h"
#include "format/schema.h"
#include "words.h"

enum {
    JOURNAL_THREADS = 4
};

struct journal {
    struct ftr_preamble preamble;
    struct ftr_text definitions;
    uint32_t counts[FTR_DEFINE_FACTS]; /* of the definitions of each kind */
    struct ftr_intmap defined;
    struct stream {
        struct ftr_text records;
        uint64_t ticks;
        unsigned held; /* fruitless polls */
    } streams[JOURNAL_THREADS];
};

struct call {
    const struct ftr_function *function;
    struct words words; /* KEY=VALUE, by a field's name or its use */
    unsigned thread;
    uint64_t id, entered;
    struct site *site;
};

const char *field_value(const struct call *call, const struct ftr_field *field); /* or NULL */

void journal_enter(struct journal *journal, struct call *call);
/* With `repeat` over 0, the call was fruitless so many times, and the last returned at `ticks`. */
void journal_leave(struct journal *journal, const struct call *call, uint64_t ticks,
                   uint64_t repeat);

/* The first word names the event. With the name `start`, the others are added to that event. */
void journal_event(struct journal *journal, unsigned thread, uint64_t ticks,
                   const struct words *words);

void journal_save(struct journal *journal, int descriptor);
void journal_free(struct journal *journal);
