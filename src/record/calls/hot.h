/* Inline forms of record/calls/call.h for frequent calls. `function` should be a constant that the
 * calling file defines, so that the compiler unrolls the words and drops the branches that do not
 * apply. */
#pragma once

#include "record/calls/call.h"
#include "record/calls/fold.h"
#include "record/encoding/stream.h"

FTR_EXPORT void ftr_take_ids(struct ftr_thread *thread);
FTR_EXPORT void ftr_enter_slowly(struct ftr_thread *thread, struct ftr_frame *frame);
FTR_EXPORT void ftr_leave_slowly(struct ftr_thread *thread, struct ftr_call call,
                                 const uint64_t *words);

/* True if a record can be written at once: there is room, no fold has to end first, and its values
 * are short enough to go inside it. */
FTR_INLINE bool ftr_can_write_directly(const struct ftr_thread *thread, bool ends_folds,
                                       bool has_values, size_t values_start)
{
    return FTR_LIKELY(thread->cursor < thread->limit) &&
           FTR_LIKELY(!(ends_folds ? thread->held : thread->deferred)) &&
           (!has_values || (FTR_LIKELY(thread->values.used - values_start <= FTR_INLINE_MAX) &&
                            FTR_LIKELY(!thread->values.overflowed)));
}

/* Enters the next repeat of a loop around one poll, or else does nothing and returns false. For a
 * poll with entry values, the caller must know that they equal those of its last call, and must not
 * have put them. */
FTR_INLINE bool ftr_enter_again(struct ftr_thread *thread, struct ftr_site *site,
                                const struct ftr_function *function, const uint64_t *words,
                                struct ftr_call *call)
{
    struct ftr_frame *frame = thread->top + 1;
    /* An enclosing call may have overwritten the last call's values with its own. */
    if (function->traits & FTR_ENTRY_VALUES &&
        (FTR_UNLIKELY(thread->top != thread->frames) || FTR_UNLIKELY(frame->values_lost)))
        return false;
    if (!ftr_fold_is_next_repeat(thread, frame, site, function, words) ||
        FTR_UNLIKELY(thread->next_id >= thread->id_limit))
        return false;
    *call = (struct ftr_call){frame, thread->next_id++};
    frame->id = call->id;
    frame->stack = thread->stack;
    if (function->traits & FTR_ENTRY_VALUES)
        thread->values.used = frame->values_end;
    else
        frame->values_end = frame[-1].values_end;
    ftr_pace_enter_repeat(frame, function);
    thread->top = frame;
    ftr_fold_count_entry(thread, frame->fold->cell);
    ftr_thread_release(thread);
    return true;
}

FTR_INLINE struct ftr_call ftr_enter_hot(struct ftr_thread *thread, struct ftr_site *site,
                                         const struct ftr_function *function, const uint64_t *words)
{
    bool has_values = function->traits & FTR_ENTRY_VALUES;
    struct ftr_call call;
    if (function->traits & (FTR_POLLS | FTR_QUERY) && !has_values &&
        FTR_LIKELY(ftr_enter_again(thread, site, function, words, &call)))
        return call;
    struct ftr_frame *frame = thread->top + 1;
    size_t values_start = frame[-1].values_end;
    if (FTR_UNLIKELY(thread->next_id >= thread->id_limit))
        ftr_take_ids(thread);
    call = (struct ftr_call){frame, thread->next_id++};
    frame->site = site;
    frame->id = frame->shown_id = call.id;
    frame->stack = thread->stack;
    frame->values_end = has_values ? thread->values.used : values_start;
    frame->values_lost = false;
#pragma GCC unroll 12
    for (unsigned i = 0; i < function->entry_words; i++)
        frame->words[i] = words[i];

    struct ftr_fold *fold = NULL;
    if (function->traits & FTR_QUERY)
        frame->fold_key = 0;
    if (function->traits & FTR_POLLS ||
        (function->traits & FTR_QUERY && ftr_fold_query_loops(thread, frame, site))) {
        frame->fold_key =
            ftr_fold_hash(ftr_mix((uintptr_t)site, frame[-1].shown_id), words,
                          function->entry_words, has_values ? &thread->values : NULL, values_start);
        fold = ftr_fold_place(thread, frame->fold_key);
        if (fold->epoch != thread->fold_epoch)
            fold = NULL;
    }
    bool open = ftr_tracing == FTR_TRACING_ON;
    bool repeats = fold && fold->cell && open;
    if (repeats) {
        ftr_pace_enter_repeat(frame, function);
    } else {
        if (function->traits & (FTR_POLLS | FTR_QUERY)) {
            frame->untimed = false;
            ftr_pace_end_run(frame);
        }
        frame->entered = ftr_ticks();
    }
    thread->top = frame;
    if (repeats)
        ftr_fold_begin_repeat(thread, frame, fold);
    else if (!fold && FTR_LIKELY(open) && FTR_LIKELY(site->epoch == thread->epoch) &&
             FTR_LIKELY(call.id == thread->expected_id) &&
             ftr_can_write_directly(thread, !(function->traits & (FTR_POLLS | FTR_QUERY)),
                                    has_values, values_start))
        ftr_stream_enter(thread, frame, function, words, frame->values_end - values_start);
    else
        ftr_enter_slowly(thread, frame);
    ftr_thread_release(thread);
    return call;
}

FTR_INLINE void ftr_returned_hot(struct ftr_thread *thread, struct ftr_call call, bool fruitless)
{
    struct ftr_frame *frame = call.frame;
    thread->busy = true;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (FTR_UNLIKELY(frame->id != call.id))
        return;
    if (FTR_UNLIKELY(frame != thread->top))
        ftr_stream_abandon(thread, frame);
    frame->fruitless = fruitless;
    if (FTR_LIKELY(fruitless) && FTR_LIKELY(frame->state == FTR_FRAME_DEFERRED) &&
        FTR_LIKELY(frame->fold) && !ftr_pace_is_sampled(frame))
        frame->returned = 0;
    else
        frame->returned = ftr_ticks();
}

FTR_INLINE void ftr_leave_hot(struct ftr_thread *thread, struct ftr_call call,
                              const struct ftr_function *function, const uint64_t *words)
{
    struct ftr_frame *frame = call.frame;
    if (FTR_UNLIKELY(frame->id != call.id))
        goto slowly;
    if (function->traits & FTR_POLLS && FTR_UNLIKELY(frame->returned) && frame->untimed)
        ftr_pace_succeeded(thread, frame);
    if (FTR_LIKELY(ftr_fold_applies(frame, function))) {
        if (FTR_UNLIKELY(frame->state != FTR_FRAME_DEFERRED) || FTR_UNLIKELY(!frame->fold) ||
            FTR_UNLIKELY(frame->fold->result != ftr_fold_result(thread, frame, function, words)))
            goto slowly;
        ftr_fold_end_repeat(thread, frame, function);
    } else if (FTR_LIKELY(frame->state == FTR_FRAME_WRITTEN) &&
               FTR_LIKELY(!thread->checkpoint_due) &&
               ftr_can_write_directly(thread, !(function->traits & FTR_QUERY),
                                      function->traits & FTR_EXIT_VALUES, frame->values_end)) {
        ftr_stream_exit(thread, FTR_RECORD_EXIT, frame, function, words,
                        thread->values.used - frame->values_end);
        frame->fruitful += !(function->traits & FTR_QUERY);
    } else {
        goto slowly;
    }
    thread->top = frame - 1;
    thread->values.used = frame[-1].values_end;
    ftr_thread_release(thread);
    return;

slowly:; /* the copy lets the compiler keep the words in registers on the usual path */
    uint64_t copy[FTR_MAX_WORDS];
#pragma GCC unroll 12
    for (unsigned i = 0; i < function->exit_words; i++)
        copy[i] = words[i];
    ftr_leave_slowly(thread, call, copy);
}
