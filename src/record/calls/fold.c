#include "record/calls/fold.h"

#include "record/encoding/stream.h"
#include "record/journal/slots.h"

static bool add_cell(struct ftr_thread *thread, struct ftr_fold *fold, uint64_t now)
{
    if (thread->cursor >= ftr_slots_room_end(thread))
        return false;
    *thread->cursor = FTR_RECORD_FOLD;
    uint8_t *at = ftr_varint_put(thread->cursor + 1, fold->ordinal);
    while ((uintptr_t)at % 8)
        *at++ = 0;
    fold->cell = (struct ftr_fold_cell *)at;
    *fold->cell = (struct ftr_fold_cell){.last_entered = now};
    ftr_stream_commit(thread, at + sizeof *fold->cell);
    return true;
}

bool ftr_fold_defer(struct ftr_thread *thread, struct ftr_frame *frame)
{
    struct ftr_fold *fold = ftr_fold_place(thread, frame->fold_key);
    if (fold->epoch == thread->fold_epoch) {
        if (!fold->cell && !add_cell(thread, fold, frame->entered)) {
            ftr_stream_end_folds(thread, frame->entered);
            return false;
        }
        ftr_fold_begin_repeat(thread, frame, fold);
        return true;
    }
    if (!thread->deferred)
        return false;
    /* A repeat may contain a nested poll that the first call did not. Writing its entry now would
     * end the outer fold, so it is deferred too. */
    frame->state = FTR_FRAME_DEFERRED;
    frame->fold = NULL;
    frame->shown_id = frame->id;
    thread->deferred++;
    return true;
}

/* True if the frame's records fit in the current chunk. A new chunk would end all folds. */
static bool fits_whole(const struct ftr_thread *thread, const struct ftr_frame *frame)
{
    return ftr_slots_room_end(thread) - thread->cursor > 2L * FTR_RECORD_MAX &&
           thread->values.used - frame[-1].values_end <= FTR_INLINE_MAX;
}

void ftr_fold_hold(struct ftr_thread *thread, struct ftr_frame *frame, const uint64_t *words,
                   size_t values_size)
{
    const struct ftr_function *function = frame->site->function;
    bool deferred = frame->state == FTR_FRAME_DEFERRED;
    if (thread->held == FTR_MAX_HELD || (deferred && (frame->fold || !fits_whole(thread, frame)))) {
        ftr_stream_end_folds(thread, frame->returned);
    } else if (deferred) {
        ftr_stream_note(thread, FTR_RECORD_PARENT, frame[-1].shown_id);
        ftr_stream_write_frame(thread, frame);
        thread->deferred--;
    }
    ftr_stream_prepare(thread, frame->values_end, values_size);
    ftr_stream_exit(thread, FTR_RECORD_EXIT_FRUITLESS, frame, function, words, values_size);
    if (!(function->traits & FTR_QUERY)) {
        frame->polls++;
        frame->poll_id = frame->id;
        frame->poll_site = frame->site;
    }
    *ftr_fold_place(thread, frame->fold_key) =
        (struct ftr_fold){.key = frame->fold_key,
                          .result = ftr_fold_result(thread, frame, function, words),
                          .id = frame->id,
                          .epoch = thread->fold_epoch,
                          .ordinal = thread->held++};
}
