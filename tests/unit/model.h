/* A seeded random program of nested calls, polls and long values. It calls the recorder as wrappers
 * do, and keeps its own account for a test to hold the journal to. */
#pragma once

#include "support.h"

enum {
    MODEL_THREADS = 4,
    MODEL_MAX_CALLS = 1 << 20, /* for each thread */
    MODEL_POLL_KINDS = 8,
};

/* A call that was not a fruitless poll. */
struct model_call {
    uint64_t id, argument, result, list_length;
    uint64_t in; /* FTR_ABSENT inside a poll, whose id is not known until it returns */
};

struct model_account {
    _Atomic uint64_t finished; /* of `calls` */
    _Atomic uint64_t fruitless[MODEL_POLL_KINDS];
    struct model_call calls[MODEL_MAX_CALLS];
};

struct model {
    uint64_t seed, steps;
    unsigned threads;
    _Atomic unsigned running;
    struct model_account accounts[MODEL_THREADS];
};

extern struct model *model;

void model_reset(uint64_t seed, unsigned threads, uint64_t steps);
void model_run(void);

/* What a reading of the journal found. */
struct model_reading {
    uint64_t matched[MODEL_THREADS];
    uint64_t fruitless[MODEL_THREADS][MODEL_POLL_KINDS];
    uint64_t calls, items, dropped_calls, dropped_events, unfinished;
    int64_t order;
    bool ended;
};

/* Asserts that the item is what its thread did next, or after a gap what it did later. */
void model_check(struct model_reading *reading, const struct ftr_item *item);
uint64_t model_total_calls(void);
