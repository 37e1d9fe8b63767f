/* Viewers want each thread's calls as properly nested slices in the order of entry. The reader
 * gives calls as they return, and folded polls that overlap. This turns one into the other. */
#pragma once

#include "analyse/replay/catalog.h"
#include "analyse/replay/sources.h"

/* Times are on the run's common line. Calls keep theirs. Folded polls last as long as their repeats
 * took together, laid end to end and cut short by the next call. */
struct ftr_slice {
    const struct ftr_run_site *site;
    uint64_t id, in;
    int64_t begin, end;
    int64_t next_fixed; /* the first entry of a call that is not a folded poll, from this one on */
    bool movable;
    size_t payload_at, payload_size;
};

struct ftr_track {
    const struct ftr_task *task;
    int thread;
    void *user;              /* NULL at first, and the sink's to use and release */
    struct ftr_text payload; /* what is added here goes with the next call that is added */

    struct ftr_slice *slices;
    size_t count, capacity;
    int64_t now;
    UT_hash_handle hh;
};

struct ftr_nest_sink {
    void *self;
    /* May be NULL. The slice's `end` is not yet final. */
    void (*enter)(void *self, struct ftr_track *track, const struct ftr_slice *slice);
    void (*leave)(void *self, struct ftr_track *track, const struct ftr_slice *slice);
    void (*close)(void *self, struct ftr_track *track); /* may be NULL */
};

struct ftr_nest {
    const struct ftr_sources *sources;
    struct ftr_catalog *catalog;
    struct ftr_nest_sink sink;
    struct ftr_track **tracks; /* a table for each task */
};

void ftr_nest_init(struct ftr_nest *nest, const struct ftr_sources *sources,
                   struct ftr_catalog *catalog, struct ftr_nest_sink sink);
struct ftr_track *ftr_nest_track(struct ftr_nest *nest, const struct ftr_task *task, int thread);
void ftr_nest_add(struct ftr_nest *nest, struct ftr_track *track, const struct ftr_item *call);

/* Gives the sink what is left, and frees the nest's memory. */
void ftr_nest_finish(struct ftr_nest *nest);
