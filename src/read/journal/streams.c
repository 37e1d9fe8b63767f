#include "read/journal/streams.h"

#include "read/journal/chunks.h"
#include "read/journal/decoder.h"
#include "read/journal/folds.h"
#include <stdlib.h>

static int by_stream_and_sequence(const void *left, const void *right)
{
    const struct ftr_chunk *a = left;
    const struct ftr_chunk *b = right;
    if (a->stream != b->stream)
        return a->stream < b->stream ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

/* Which of a stream's chunks to begin with. */
static size_t first_wanted(const struct ftr_reader *reader, const struct ftr_placed_chunk *chunks,
                           size_t count)
{
    size_t first = 0;
    if (reader->flags & FTR_READ_TAIL && count > 1)
        first = count -
                (chunks[count - 2].head.sequence + 1 == chunks[count - 1].head.sequence ? 2 : 1);
    while (first + 1 < count &&
           ftr_time_of(&reader->source.header, chunks[first + 1].head.ticks) < reader->seek_order)
        first++;
    return first;
}

void ftr_stream_add(struct ftr_reader *reader, const struct ftr_placed_chunk *first,
                    const struct ftr_chunk *newest)
{
    struct ftr_decoder *decoder = ftr_decoder_new(reader, newest->stream);
    FTR_RESERVE(reader->decoders, reader->decoder_capacity, reader->decoder_count + 1);
    reader->decoders[reader->decoder_count++] = decoder;
    if (!(reader->flags & FTR_READ_FOLLOW))
        decoder->last_sequence = newest->sequence + !!newest->next;
    if (first && ftr_window_enter(&decoder->window, first->slot))
        ftr_chunks_begin(decoder);
}

static void add_stream(struct ftr_reader *reader, const struct ftr_placed_chunk *chunks,
                       size_t count)
{
    const struct ftr_placed_chunk *first = &chunks[first_wanted(reader, chunks, count)];
    bool chosen = first != chunks || first->head.sequence == 1 || reader->flags & FTR_READ_TAIL;
    ftr_stream_add(reader, chosen ? first : NULL, &chunks[count - 1].head);
}

static bool has_stream(const struct ftr_reader *reader, size_t known, uint32_t stream)
{
    for (size_t i = 0; i < known; i++)
        if (reader->decoders[i]->window.stream == stream)
            return true;
    return stream == FTR_DEFINITION_STREAM;
}

void ftr_streams_find(struct ftr_reader *reader)
{
    reader->known_streams = reader->source.header.streams;
    uint32_t slots;
    struct ftr_chunk *heads = ftr_source_read_heads(&reader->source, &slots);
    struct ftr_placed_chunk *chunks = ftr_alloc(slots, sizeof *chunks);
    size_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++)
        if (heads[slot].sequence)
            chunks[count++] = (struct ftr_placed_chunk){heads[slot], slot};
    free(heads);
    qsort(chunks, count, sizeof *chunks, by_stream_and_sequence);
    size_t known = reader->decoder_count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && chunks[end].head.stream == chunks[first].head.stream)
            end++;
        if (!has_stream(reader, known, chunks[first].head.stream))
            add_stream(reader, &chunks[first], end - first);
    }
    free(chunks);
    reader->cut_off = slots < reader->source.header.slots;
    if (reader->source.was_open)
        ftr_definitions_update(&reader->definitions);
}

static void report_losses(struct ftr_reader *reader)
{
    const struct ftr_header *header = &reader->source.header;
    struct ftr_decoder *closing = reader->closing;
    if (reader->definitions.damaged)
        ftr_chunks_report_loss(
            closing, "damaged", 0,
            "the journal's definitions are damaged; calls that need them are missing");
    else if (reader->cut_off || reader->decoder_count + 1 < reader->known_streams)
        ftr_chunks_report_loss(closing, "damaged", 0,
                               "the journal is cut off or damaged; some chunks are missing");
    if (header->unrecorded)
        ftr_chunks_report_loss(closing, "no-room", header->unrecorded,
                               "there was no room to record these calls");
    if (header->state == FTR_STATE_STOPPED)
        ftr_chunks_report_loss(closing, "no-room", 0,
                               "fitrace stopped here, and the process ran on untraced");
}

static void find_last_sign_of_life(struct ftr_reader *reader)
{
    int64_t last = reader->process.last_seen;
    for (size_t i = 0; i < reader->decoder_count; i++) {
        struct ftr_decoder *decoder = reader->decoders[i];
        uint64_t ticks = decoder->last_ticks;
        ftr_folds_read_cells(decoder);
        for (size_t k = 0; k < decoder->held_count; k++) {
            decoder->held[k].cell_fill = decoder->window.fills;
            if (decoder->held[k].cell.last_entered > ticks)
                ticks = decoder->held[k].cell.last_entered;
        }
        int64_t t = decoder->damage_reported ? 0 : ftr_time_of(&reader->source.header, ticks);
        last = t > last ? t : last;
        last = decoder->order > last ? decoder->order : last;
    }
    reader->closing->order = reader->process.last_seen = last;
}

static void queue_ending(struct ftr_reader *reader)
{
    struct ftr_decoder *closing = reader->closing;
    reader->closed = true;
    find_last_sign_of_life(reader);
    for (size_t i = 0; i < reader->decoder_count; i++) {
        struct ftr_decoder *decoder = reader->decoders[i];
        ftr_folds_release(decoder, closing, true);
        while (decoder->depth) {
            struct ftr_item item = ftr_decoder_take_open(decoder);
            if (!decoder->sites[item.site].skipped)
                ftr_decoder_enqueue(closing, ftr_item_copy(&item));
        }
    }
    for (size_t i = 0; i < closing->queue.count; i++) {
        struct ftr_item *item = closing->queue.all[i];
        if (item->unfinished)
            item->dur = item->span = closing->order > item->t ? closing->order - item->t : 0;
    }
    report_losses(reader);
    if (reader->end)
        ftr_decoder_enqueue(closing, reader->end);
    reader->end = NULL;
}

/* The stream whose next item is the earliest, or NULL. */
FTR_INLINE struct ftr_decoder *earliest(struct ftr_reader *reader)
{
    struct ftr_decoder *best = NULL;
    for (size_t i = 0; i < reader->decoder_count; i++) {
        struct ftr_decoder *decoder = reader->decoders[i];
        if (!decoder->ready && !decoder->idle) {
            ftr_decoder_next(decoder);
            decoder->idle = !decoder->ready;
        }
        if (decoder->ready && (!best || decoder->item->order < best->item->order))
            best = decoder;
    }
    return best;
}

static const struct ftr_item *next_closing(struct ftr_reader *reader)
{
    struct ftr_decoder *closing = reader->closing;
    if (reader->flags & FTR_READ_FOLLOW)
        return NULL;
    if (!reader->closed)
        queue_ending(reader);
    return closing->queue_next < closing->queue.count ? closing->queue.all[closing->queue_next++]
                                                      : NULL;
}

bool ftr_reader_is_resuming(const struct ftr_reader *reader)
{
    return reader->opening_next < reader->opening.count;
}

const struct ftr_item *ftr_reader_next_before(struct ftr_reader *reader, int64_t limit)
{
    if (FTR_UNLIKELY(!reader->started)) {
        if (ftr_reader_is_resuming(reader)) {
            reader->started = reader->opening_next + 1 == reader->opening.count;
            return reader->opening.all[reader->opening_next++];
        }
        reader->started = true;
        ftr_streams_find(reader);
        if (!reader->seek_order)
            return reader->start;
    }
    for (;;) {
        struct ftr_decoder *decoder = reader->closed ? NULL : earliest(reader);
        if (FTR_UNLIKELY(!decoder))
            return next_closing(reader);
        const struct ftr_item *item = decoder->item;
        if (FTR_UNLIKELY(item->order >= limit))
            return NULL;
        decoder->ready = false;
        if (FTR_UNLIKELY(item->event) && !reader->end && strcmp(item->event, "end") == 0)
            reader->end = ftr_item_copy(item);
        else if (FTR_LIKELY(item->order >= reader->seek_order))
            return item;
    }
}
