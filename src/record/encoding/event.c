#include "record/encoding/event.h"

#include "record/encoding/define.h"
#include "record/encoding/stream.h"
#include "record/journal/checkpoints.h"
#include "record/journal/slots.h"

struct ftr_event ftr_facts_begin(struct ftr_thread *thread)
{
    struct ftr_event event = {thread->values.used, thread->busy, thread->values.overflowed};
    thread->busy = true;
    thread->values.overflowed = false;
    /* A repeated poll reuses the values that its last call left in the scratch buffer. The event
     * overwrites them, so the next repeat must put them again. */
    thread->frames[1].fold_parent = UINT64_MAX;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return event;
}

static void drop_scratch(struct ftr_thread *thread, struct ftr_event event)
{
    thread->values.used = event.start;
    thread->values.overflowed = event.had_overflowed;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    thread->busy = event.was_busy;
}

void ftr_facts_end(struct ftr_thread *thread, struct ftr_event facts)
{
    if (!thread->values.overflowed && thread->values.used > facts.start)
        ftr_define(FTR_DEFINE_FACTS, thread->values.data + facts.start,
                   thread->values.used - facts.start);
    drop_scratch(thread, facts);
}

struct ftr_event ftr_event_begin(struct ftr_thread *thread, const char *name)
{
    struct ftr_event event = ftr_facts_begin(thread);
    if (!thread->restating)
        ftr_checkpoints_see_event(name);
    ftr_put_name(thread, name);
    return event;
}

void ftr_event_end(struct ftr_thread *thread, struct ftr_event event)
{
    if (!thread->restating || thread->restated_chunks <= ftr_slots_checkpoint_limit()) {
        size_t size =
            thread->values.overflowed ? FTR_VALUES_LOST : thread->values.used - event.start;
        ftr_stream_end_folds(thread, ftr_ticks());
        if (!thread->slot)
            thread->limit = thread->cursor; /* try again to get a chunk for the event */
        ftr_stream_prepare(thread, event.start, size);
        uint8_t *at = thread->cursor;
        *at++ = thread->restating ? FTR_RECORD_RESTATED : FTR_RECORD_EVENT;
        at = ftr_encode_values(at, thread, event.start, size);
        ftr_stream_commit(thread, ftr_varint_put(at, ftr_zigzag(ftr_ticks() - thread->last_ticks)));
    }
    drop_scratch(thread, event);
}
