#include "record/encoding/stream.h"

#include "record/journal/slots.h"
#include <sys/param.h>

/* The caller has made room. */
static void write_note(struct ftr_thread *thread, enum ftr_record record, uint64_t number)
{
    *thread->cursor = (uint8_t)record;
    ftr_stream_commit(thread, ftr_varint_put(thread->cursor + 1, number));
}

static void write_entry(struct ftr_thread *thread, struct ftr_frame *frame, size_t values_size)
{
    struct ftr_site *site = frame->site;
    const struct ftr_function *function = site->function;
    if (site->epoch != thread->epoch) {
        site->epoch = thread->epoch;
        memset(site->words, 0, (function->entry_words + function->exit_words) * sizeof(uint64_t));
    }
    if (frame->id != thread->expected_id)
        write_note(thread, FTR_RECORD_NEXT_ID, frame->id);
    ftr_stream_enter(thread, frame, function, frame->words, values_size);
}

static size_t entry_values_size(const struct ftr_frame *frame)
{
    return frame->values_lost ? FTR_VALUES_LOST : frame->values_end - frame[-1].values_end;
}

static void forget_folds(struct ftr_thread *thread)
{
    thread->held = 0;
    thread->fold_epoch++;
}

/* A chunk must be readable without the earlier ones, so it starts with its thread's number and
 * repeats the entries of the open calls. */
static void begin_chunk(struct ftr_thread *thread)
{
    ftr_slots_advance(thread);
    forget_folds(thread);
    thread->epoch++;
    thread->expected_id = 0;
    write_note(thread, FTR_RECORD_THREAD, (uint64_t)thread->number + 1);
    const uint8_t *crowded = thread->cursor + FTR_CHUNK_MIN / 4;
    for (struct ftr_frame *frame = thread->frames + 1; frame <= thread->top; frame++) {
        if (frame->state != FTR_FRAME_WRITTEN)
            continue;
        size_t size = entry_values_size(frame);
        bool fits = size <= FTR_INLINE_MAX && thread->cursor < crowded;
        write_entry(thread, frame, fits ? size : FTR_VALUES_LOST);
    }
}

static bool has_room(struct ftr_thread *thread)
{
    return thread->cursor < thread->limit || ftr_slots_extend(thread);
}

static void make_room(struct ftr_thread *thread)
{
    if (!has_room(thread))
        begin_chunk(thread);
}

void ftr_stream_prepare(struct ftr_thread *thread, size_t values_start, size_t values_size)
{
    if (values_size > FTR_INLINE_MAX && values_size != FTR_VALUES_LOST) {
        for (size_t done = 0; done < values_size; done += FTR_INLINE_MAX) {
            size_t size = values_size - done < FTR_INLINE_MAX ? values_size - done : FTR_INLINE_MAX;
            make_room(thread);
            *thread->cursor = FTR_RECORD_PART;
            ftr_stream_commit(
                thread, ftr_encode_values(thread->cursor + 1, thread, values_start + done, size));
        }
    }
    make_room(thread);
}

void ftr_stream_note(struct ftr_thread *thread, enum ftr_record record, uint64_t number)
{
    make_room(thread);
    write_note(thread, record, number);
}

void ftr_stream_write_frame(struct ftr_thread *thread, struct ftr_frame *frame)
{
    size_t size = entry_values_size(frame);
    ftr_stream_prepare(thread, frame[-1].values_end, size);
    write_entry(thread, frame, size);
    frame->shown_id = frame->id;
}

void ftr_stream_end_folds(struct ftr_thread *thread, uint64_t now)
{
    if (!thread->held)
        return;
    struct ftr_frame *first = thread->deferred ? thread->frames + 1 : thread->top + 1;
    for (struct ftr_frame *frame = first; frame <= thread->top; frame++)
        if (frame->state == FTR_FRAME_DEFERRED && frame->fold)
            frame->fold->cell->steps--;
    if (has_room(thread))
        write_note(thread, FTR_RECORD_RELEASE, ftr_zigzag(now - thread->last_ticks));
    else
        begin_chunk(thread);
    forget_folds(thread);
    for (struct ftr_frame *frame = first; frame <= thread->top; frame++) {
        if (frame->state == FTR_FRAME_DEFERRED) {
            /* The latest moment that is known to precede it. */
            if (frame->untimed)
                frame->entered = MAX(frame->entered, thread->last_ticks);
            ftr_stream_write_frame(thread, frame);
        } else if (frame->state == FTR_FRAME_HIDDEN) {
            frame->shown_id = frame[-1].shown_id;
        }
    }
    thread->deferred = 0;
}

void ftr_stream_abandon(struct ftr_thread *thread, const struct ftr_frame *keep)
{
    uint64_t now = ftr_ticks();
    ftr_stream_end_folds(thread, now);
    for (; thread->top > keep; thread->top--) {
        if (thread->top->state == FTR_FRAME_WRITTEN) {
            make_room(thread);
            write_note(thread, FTR_RECORD_ABANDON, ftr_zigzag(now - thread->last_ticks));
            thread->calls++;
        }
        thread->top->id = 0;
    }
    thread->values.used = keep->values_end;
}
