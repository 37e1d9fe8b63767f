#include "export/nest.h"

enum {
    MOST_WAITING = 1 << 12, /* polls and queries, for the call that ends their loop */
    MOST_NESTED = 1 << 20,  /* calls, for the call around them */
    END_MARGIN = 4,         /* nanoseconds that a slice keeps to itself after those inside it */
};

struct stack {
    struct ftr_slice *open[FTR_MAX_DEPTH];
    size_t depth;
};

void ftr_nest_init(struct ftr_nest *nest, const struct ftr_sources *sources,
                   struct ftr_catalog *catalog, struct ftr_nest_sink sink)
{
    *nest = (struct ftr_nest){sources, catalog, sink, ftr_alloc(sources->count, sizeof(void *))};
}

struct ftr_track *ftr_nest_track(struct ftr_nest *nest, const struct ftr_task *task, int thread)
{
    struct ftr_track *track;
    HASH_FIND_INT(nest->tracks[task->index], &thread, track);
    if (!track) {
        track = ftr_alloc(1, sizeof *track);
        track->task = task;
        track->thread = thread;
        HASH_ADD_INT(nest->tracks[task->index], thread, track);
    }
    return track;
}

static int compare_entries(const void *left, const void *right)
{
    const struct ftr_slice *one = left, *other = right;
    if (one->begin != other->begin)
        return one->begin < other->begin ? -1 : 1;
    return (one->id > other->id) - (one->id < other->id);
}

/* Leaves slices, by `deadline`, until the one with this id is innermost. */
static void leave_to(struct ftr_nest *nest, struct ftr_track *track, struct stack *stack,
                     uint64_t id, int64_t deadline)
{
    while (stack->depth &&
           (stack->open[stack->depth - 1]->id != id || stack->depth == FTR_MAX_DEPTH)) {
        struct ftr_slice *slice = stack->open[--stack->depth];
        slice->end = track->now = ftr_later(track->now, ftr_clamp(slice->end, 0, deadline));
        nest->sink.leave(nest->sink.self, track, slice);
    }
}

static void flush(struct ftr_nest *nest, struct ftr_track *track)
{
    if (track->count > 1)
        qsort(track->slices, track->count, sizeof *track->slices, compare_entries);
    int64_t next_fixed = INT64_MAX;
    for (size_t i = track->count; i-- > 0;) {
        /* Viewers add times as floating point, and drop a slice that then overlaps the last one. */
        if (!track->slices[i].movable)
            next_fixed = track->slices[i].begin - 1;
        track->slices[i].next_fixed = next_fixed;
    }
    struct stack stack;
    stack.depth = 0;
    for (size_t i = 0; i < track->count; i++) {
        struct ftr_slice *slice = &track->slices[i];
        leave_to(nest, track, &stack, slice->in, slice->next_fixed);
        int64_t length = slice->end - slice->begin;
        slice->begin = track->now = ftr_later(track->now, slice->begin);
        if (slice->movable)
            slice->end = ftr_sane_time(slice->begin + length);
        if (slice->movable && stack.depth)
            slice->end = ftr_clamp(slice->end, 0, stack.open[stack.depth - 1]->end - END_MARGIN);
        stack.open[stack.depth++] = slice;
        if (nest->sink.enter)
            nest->sink.enter(nest->sink.self, track, slice);
    }
    while (stack.depth)
        leave_to(nest, track, &stack, ~stack.open[stack.depth - 1]->id, INT64_MAX);
    track->count = track->payload.size = 0;
}

void ftr_nest_add(struct ftr_nest *nest, struct ftr_track *track, const struct ftr_item *call)
{
    FTR_RESERVE(track->slices, track->capacity, track->count + 1);
    struct ftr_slice *slice = &track->slices[track->count];
    size_t payload_at = track->count++ ? slice[-1].payload_at + slice[-1].payload_size : 0;
    *slice = (struct ftr_slice){
        .site = ftr_catalog_find(nest->catalog, track->task, call->function, call->site)->site,
        .id = call->id,
        .in = call->in,
        .begin = ftr_sources_time(nest->sources, track->task, call->t),
        .end = ftr_sources_time(nest->sources, track->task,
                                ftr_sane_time(call->t) + ftr_sane_time(call->dur)),
        .movable = call->fruitless || call->repeat > 1,
        .payload_at = payload_at,
        .payload_size = track->payload.size - payload_at,
    };
    bool in_loop = call->fruitless || slice->site->function->is_query;
    if (track->count >= (call->in ? MOST_NESTED : in_loop ? MOST_WAITING : 1))
        flush(nest, track);
}

static void free_track(struct ftr_track *track)
{
    ftr_text_free(&track->payload);
    free(track->slices);
    free(track);
}

void ftr_nest_finish(struct ftr_nest *nest)
{
    for (size_t i = 0; i < nest->sources->count; i++) {
        for (struct ftr_track *track = nest->tracks[i]; track; track = track->hh.next) {
            flush(nest, track);
            if (nest->sink.close)
                nest->sink.close(nest->sink.self, track);
        }
        FTR_TABLE_FREE(nest->tracks[i], free_track);
    }
    free(nest->tracks);
}
