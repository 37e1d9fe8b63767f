#include "record/calls/call.h"

#include "record/calls/hot.h"
#include "record/encoding/define.h"
#include "record/encoding/event.h"
#include "record/handles/handles.h"
#include "record/journal/checkpoints.h"
#include "record/journal/slots.h"
#include "record/runtime/hooks.h"
#include <stdatomic.h>

enum {
    ID_BLOCK = 4096
};

_Atomic uint64_t ftr_checkpoints;

/* Gives the thread a new block of ids. The last ids of each block stay unused, because a reader
 * needs ids for folded repeats that never returned. */
void ftr_take_ids(struct ftr_thread *thread)
{
    static _Atomic uint64_t next_block = 1;
    uint64_t block = atomic_fetch_add(&next_block, ID_BLOCK);
    if (!thread->id_limit || block != thread->id_limit + FTR_MAX_DEPTH)
        thread->next_id = block;
    thread->id_limit = block + ID_BLOCK - FTR_MAX_DEPTH;
}

void ftr_enter_slowly(struct ftr_thread *thread, struct ftr_frame *frame)
{
    struct ftr_site *site = frame->site;
    unsigned traits = site->function->traits;
    frame->state = FTR_FRAME_HIDDEN;
    frame->shown_id = frame[-1].shown_id;
    frame->values_lost = thread->values.overflowed;
    thread->values.overflowed = false;
    if (!site->number && site != thread->spare_site)
        site->number =
            ftr_define_site(site->function, site->at, site->outer, site->path, site->addresses);
    if (site->filtered || !site->number || ftr_tracing != FTR_TRACING_ON)
        return;
    if (ftr_fold_may_repeat(frame, site->function) && ftr_fold_defer(thread, frame))
        return;
    if (thread->deferred || !(traits & (FTR_POLLS | FTR_QUERY)))
        ftr_stream_end_folds(thread, frame->entered);
    ftr_stream_write_frame(thread, frame);
}

static void write_checkpoint(struct ftr_thread *thread)
{
    thread->checkpoint_due = false;
    ftr_checkpoints++;
    thread->restating = true;
    thread->restated_chunks = 0;
    struct ftr_stream_mark begun = ftr_checkpoint_begin(thread);
    struct ftr_event checkpoint = ftr_event_begin(thread, "checkpoint");
    ftr_put_key_int(thread, "sites", ftr_defined_sites());
    ftr_event_end(thread, checkpoint);
    ftr_handles_restate(thread);
    ftr_process_run_hooks(FTR_AT_CHECKPOINT, thread);
    if (thread->restated_chunks > ftr_slots_checkpoint_limit()) {
        thread->restated_chunks = 0;
        struct ftr_event event = ftr_event_begin(thread, "dropped");
        ftr_put_key_name(thread, "reason", "max-size");
        ftr_put_key_string(thread, "message", "too many live handles to restate them all");
        ftr_event_end(thread, event);
    }
    thread->restating = false;
    ftr_checkpoint_end(thread, begun);
}

static void write_return(struct ftr_thread *thread, struct ftr_frame *frame, const uint64_t *words)
{
    const struct ftr_function *function = frame->site->function;
    size_t size =
        thread->values.overflowed ? FTR_VALUES_LOST : thread->values.used - frame->values_end;
    if (!frame->returned)
        frame->returned = ftr_ticks();
    if (ftr_fold_applies(frame, function)) {
        ftr_fold_hold(thread, frame, words, size);
        return;
    }
    if (thread->deferred || !(function->traits & FTR_QUERY))
        ftr_stream_end_folds(thread, frame->returned);
    ftr_stream_prepare(thread, frame->values_end, size);
    ftr_stream_exit(thread, FTR_RECORD_EXIT, frame, function, words, size);
}

void ftr_leave_slowly(struct ftr_thread *thread, struct ftr_call call, const uint64_t *words)
{
    if (call.frame->id == call.id) {
        if (call.frame->state != FTR_FRAME_HIDDEN)
            write_return(thread, call.frame, words);
        if (!call.frame->fruitless && !(call.frame->site->function->traits & FTR_QUERY))
            call.frame->fruitful++;
        thread->top = call.frame - 1;
    }
    thread->values.used = thread->top->values_end;
    thread->values.overflowed = false;
    if (thread->checkpoint_due && ftr_tracing != FTR_TRACING_OFF)
        write_checkpoint(thread);
    ftr_thread_release(thread);
}

struct ftr_call ftr_enter(struct ftr_thread *thread, struct ftr_site *site, const uint64_t *words)
{
    return ftr_enter_hot(thread, site, site->function, words);
}

void ftr_returned(struct ftr_thread *thread, struct ftr_call call, bool fruitless)
{
    ftr_returned_hot(thread, call, fruitless);
}

void ftr_leave(struct ftr_thread *thread, struct ftr_call call, const uint64_t *words)
{
    if (call.frame->id == call.id && call.frame->state != FTR_FRAME_HIDDEN)
        ftr_leave_hot(thread, call, call.frame->site->function, words);
    else
        ftr_leave_slowly(thread, call, words);
}

void ftr_pause(struct ftr_thread *thread, bool paused)
{
    uint8_t before = paused ? FTR_TRACING_ON : FTR_TRACING_PAUSED;
    if (!atomic_compare_exchange_strong(&ftr_tracing, &before,
                                        paused ? FTR_TRACING_PAUSED : FTR_TRACING_ON) ||
        !paused)
        return;
    struct ftr_event event = ftr_event_begin(thread, "dropped");
    ftr_put_key_name(thread, "reason", "paused");
    ftr_put_key_string(thread, "message", "the program paused the log");
    ftr_event_end(thread, event);
}
