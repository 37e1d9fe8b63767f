/* Folding counts the repeats of polls that find nothing, instead of recording each. Internal to the
 * recorder.
 *
 * The first such poll is recorded in full and "held": it stays open to repeats. A later poll with
 * the same site, enclosing call and arguments only increments a counter in the journal, its fold
 * cell. Any other call ends all folds, unless it is a query. A query is folded in the same way once
 * it is seen to be in a loop. */
#pragma once

#include "base/hash.h"
#include "record/calls/pace.h"

enum {
    FTR_UNFOLDED_QUERIES = 8 /* from one site, with no work between them */
};

/* Counts a query that is being entered, and returns true once it is in a loop. Most queries are
 * not, and holding those would only cost time. */
FTR_INLINE bool ftr_fold_query_loops(const struct ftr_thread *thread, const struct ftr_frame *frame,
                                     struct ftr_site *site)
{
    uint64_t work = thread->frames[1].fruitful + frame->fruitful;
    if (site->work != work) {
        site->work = work;
        site->queries = 0;
    }
    if (site->queries == FTR_UNFOLDED_QUERIES)
        return true;
    site->queries++;
    return false;
}

/* True if the call may turn out to be a repeat. A query outside a loop has no key. */
FTR_INLINE bool ftr_fold_may_repeat(const struct ftr_frame *frame,
                                    const struct ftr_function *function)
{
    return function->traits & FTR_POLLS || (function->traits & FTR_QUERY && frame->fold_key);
}

/* True if a call that has returned is to be held, or counted as a repeat. */
FTR_INLINE bool ftr_fold_applies(const struct ftr_frame *frame, const struct ftr_function *function)
{
    return function->traits & FTR_POLLS ? frame->fruitless : ftr_fold_may_repeat(frame, function);
}

/* The products are independent of each other, so they overlap in the processor. */
FTR_INLINE uint64_t ftr_fold_hash(uint64_t seed, const uint64_t *words, unsigned count,
                                  const struct ftr_values *values, size_t values_start)
{
#pragma GCC unroll 12
    for (unsigned i = 0; i < count; i += 2)
        seed += ftr_mix(words[i] + (i + 1) * 0xa0761d6478bd642f, i + 1 < count ? words[i + 1] : 0);
    if (values && FTR_UNLIKELY(values->used > values_start))
        seed += ftr_hash(0, values->data + values_start, values->used - values_start);
    return seed;
}

FTR_INLINE uint64_t ftr_fold_result(const struct ftr_thread *thread, const struct ftr_frame *frame,
                                    const struct ftr_function *function, const uint64_t *words)
{
    if (function->traits & FTR_TELLS_TIME)
        return 0;
    uint64_t hash = 0;
    if (function->traits & FTR_EXIT_VALUES)
        hash = ftr_fold_hash(0, NULL, 0, &thread->values, frame->values_end);
        /* Results are few and small, and most are constants that the compiler works in. */
#pragma GCC unroll 12
    for (unsigned i = 0; i < function->exit_words; i++)
        hash = hash * 0x9e3779b97f4a7c15 + words[i];
    return hash;
}

/* The fold with this key, or else the free place for it, whose epoch is not the thread's. */
FTR_INLINE struct ftr_fold *ftr_fold_place(struct ftr_thread *thread, uint64_t key)
{
    for (uint64_t i = key;; i++) {
        struct ftr_fold *fold = &thread->folds[i % FTR_FOLD_SLOTS];
        if (fold->key == key || fold->epoch != thread->fold_epoch)
            return fold;
    }
}

/* True if the frame's previous call was a repeat of this same poll, and its fold is still open. A
 * loop around one poll then needs no hash. */
FTR_INLINE bool ftr_fold_is_next_repeat(const struct ftr_thread *thread,
                                        const struct ftr_frame *frame, const struct ftr_site *site,
                                        const struct ftr_function *function, const uint64_t *words)
{
    if (frame->site != site || frame->state != FTR_FRAME_DEFERRED || FTR_UNLIKELY(!frame->fold) ||
        FTR_UNLIKELY(frame->fold_epoch != thread->fold_epoch) ||
        FTR_UNLIKELY(frame->fold_parent != frame[-1].shown_id) ||
        FTR_UNLIKELY(ftr_tracing != FTR_TRACING_ON))
        return false;
    uint64_t difference = 0;
#pragma GCC unroll 12
    for (unsigned i = 0; i < function->entry_words; i++)
        difference |= frame->words[i] ^ words[i];
    return FTR_LIKELY(!difference);
}

FTR_INLINE void ftr_fold_count_entry(struct ftr_thread *thread, struct ftr_fold_cell *cell)
{
    thread->deferred++;
    __atomic_store_n(&cell->steps, cell->steps + 1, __ATOMIC_RELAXED);
}

FTR_INLINE void ftr_fold_begin_repeat(struct ftr_thread *thread, struct ftr_frame *frame,
                                      struct ftr_fold *fold)
{
    frame->state = FTR_FRAME_DEFERRED;
    frame->fold = fold;
    frame->fold_epoch = thread->fold_epoch;
    frame->fold_parent = frame[-1].shown_id;
    frame->shown_id = fold->id;
    ftr_fold_count_entry(thread, fold->cell);
}

FTR_INLINE void ftr_fold_end_repeat(struct ftr_thread *thread, struct ftr_frame *frame,
                                    const struct ftr_function *function)
{
    struct ftr_fold_cell *cell = frame->fold->cell;
    if (FTR_UNLIKELY(frame->returned)) {
        cell->sampled_ticks += frame->returned - frame->entered;
        cell->samples++;
        if (function->traits & FTR_POLLS)
            ftr_pace_sampled(thread, frame);
    }
    cell->last_entered = frame->entered;
    __atomic_store_n(&cell->steps, cell->steps + 1, __ATOMIC_RELEASE);
    frame->polls += !(function->traits & FTR_QUERY);
    thread->deferred--;
    thread->calls++;
    if (FTR_LIKELY(thread->next_id == frame->id + 1))
        thread->next_id = frame->id;
}

/* Puts off the entry record of a poll that may be a repeat, or that is nested in one. False if the
 * record must be written now. */
bool ftr_fold_defer(struct ftr_thread *thread, struct ftr_frame *frame);

/* Records the return of a fruitless poll or a query that is not a repeat, and holds it. */
void ftr_fold_hold(struct ftr_thread *thread, struct ftr_frame *frame, const uint64_t *words,
                   size_t values_size);
