/* Writes records into a thread's chunk. Internal to the recorder. */
#pragma once

#include "record/runtime/clock.h"
#include "record/runtime/thread.h"
#include <string.h>

/* A size of values that says they were lost. */
#define FTR_VALUES_LOST SIZE_MAX

/* Makes everything before `end` visible to readers. It is in the file from then on, even if the
 * process is killed. */
FTR_INLINE void ftr_stream_commit(struct ftr_thread *thread, uint8_t *end)
{
    struct ftr_chunk *chunk = thread->chunk;
    thread->cursor = end;
    __atomic_store_n(&chunk->used, (uint32_t)(end - (uint8_t *)chunk), __ATOMIC_RELEASE);
}

/* A bit for each word that differs from the site's last call, then those differences. */
FTR_INLINE uint8_t *ftr_encode_words(uint8_t *at, uint64_t *last, const uint64_t *words,
                                     unsigned count)
{
    uint8_t *mask_at = at;
    unsigned mask_size = (count + 7) / 8;
    uint32_t mask = 0;
    at += mask_size;
#pragma GCC unroll 12
    for (unsigned i = 0; i < count; i++) {
        uint64_t difference = words[i] - last[i];
        if (difference) {
            last[i] = words[i];
            mask |= 1U << i;
            at = ftr_varint_put(at, ftr_zigzag(difference));
        }
    }
    for (unsigned i = 0; i < mask_size; i++)
        mask_at[i] = (uint8_t)(mask >> (8 * i));
    return at;
}

/* ftr_stream_prepare() must already have written values that are longer than FTR_INLINE_MAX. */
FTR_INLINE uint8_t *ftr_encode_values(uint8_t *at, const struct ftr_thread *thread, size_t start,
                                      size_t size)
{
    if (FTR_UNLIKELY(size > FTR_INLINE_MAX))
        return ftr_varint_put(at, size == FTR_VALUES_LOST ? 1 : size << 1 | 1);
    at = ftr_varint_put(at, size << 1);
    /* Both buffers have spare bytes at the end. For so few bytes, copying whole blocks is faster
     * than a call to memcpy(). */
    for (size_t done = 0; done < size; done += 16)
        memcpy(at + done, thread->values.data + start + done, 16);
    return at + size;
}

FTR_INLINE void ftr_stream_enter(struct ftr_thread *thread, struct ftr_frame *frame,
                                 const struct ftr_function *function, const uint64_t *words,
                                 size_t values_size)
{
    /* After a store of bytes, the compiler must load every field again. */
    struct ftr_site *site = frame->site;
    uint64_t ticks = frame->entered - thread->last_ticks;
    thread->last_ticks = frame->entered;
    thread->expected_id = frame->id + 1;
    uint8_t *at = ftr_varint_put(thread->cursor, FTR_RECORD_ENTER + (uint64_t)site->number);
    at = ftr_encode_words(at, site->words, words, function->entry_words);
    if (function->traits & FTR_ENTRY_VALUES)
        at = ftr_encode_values(at, thread, frame[-1].values_end, values_size);
    at = ftr_varint_put_wide(at, ticks);
    frame->state = FTR_FRAME_WRITTEN;
    ftr_stream_commit(thread, at);
}

FTR_INLINE void ftr_stream_exit(struct ftr_thread *thread, enum ftr_record record,
                                const struct ftr_frame *frame, const struct ftr_function *function,
                                const uint64_t *words, size_t values_size)
{
    uint64_t *last = frame->site->words + function->entry_words;
    uint64_t ticks = frame->returned - frame->entered;
    thread->last_ticks = frame->returned;
    uint8_t *at = thread->cursor;
    *at++ = (uint8_t)record;
    at = ftr_encode_words(at, last, words, function->exit_words);
    if (function->traits & FTR_EXIT_VALUES)
        at = ftr_encode_values(at, thread, frame->values_end, values_size);
    at = ftr_varint_put_wide(at, ticks);
    thread->calls++;
    ftr_stream_commit(thread, at);
}

/* Makes room for one record, in a new chunk if need be. Values that are too long for one record are
 * written first, as parts. */
void ftr_stream_prepare(struct ftr_thread *thread, size_t values_start, size_t values_size);

/* Writes a record that holds one number. */
void ftr_stream_note(struct ftr_thread *thread, enum ftr_record record, uint64_t number);

/* Writes the entry of one of this thread's frames, and any records that must precede it. */
void ftr_stream_write_frame(struct ftr_thread *thread, struct ftr_frame *frame);

/* Ends all folding at the time `now`, and writes the entries of deferred frames. */
void ftr_stream_end_folds(struct ftr_thread *thread, uint64_t now);

/* Pops the frames above `keep`, which were left without returning. */
FTR_EXPORT void ftr_stream_abandon(struct ftr_thread *thread, const struct ftr_frame *keep);
