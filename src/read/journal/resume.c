/* Starts a reader at a late checkpoint. */
#include "format/presence.h"
#include "read/journal/decoder.h"
#include "read/journal/streams.h"
#include "read/journal/synthetic.h"
#include <stdlib.h>

/* Moves to the chunk of the same stream that lies so many before. False if that is gone, or the
 * first. */
static bool go_back(struct ftr_source *source, struct ftr_placed_chunk *chunk, uint64_t chunks)
{
    if (chunk->head.sequence - 1 <= chunks)
        return false;
    uint32_t count;
    uint32_t slot = 0;
    struct ftr_chunk *heads = ftr_source_read_heads(source, &count);
    while (slot < count && (heads[slot].stream != chunk->head.stream ||
                            heads[slot].sequence != chunk->head.sequence - chunks))
        slot++;
    if (slot < count)
        *chunk = (struct ftr_placed_chunk){heads[slot], slot};
    free(heads);
    return slot < count;
}

/* The index of a copy may lag, so this follows the links from there. */
static bool find_newest(struct ftr_source *source, const struct ftr_index *index, uint32_t stream,
                        struct ftr_placed_chunk *chunk)
{
    *chunk = (struct ftr_placed_chunk){.head.next = index->newest[stream]};
    while (chunk->head.next) {
        struct ftr_placed_chunk next = {.slot = chunk->head.next - 1};
        if (!ftr_source_read_head(source, next.slot, &next.head) || next.head.stream != stream ||
            next.head.sequence <= chunk->head.sequence)
            return false;
        *chunk = next;
    }
    return chunk->head.sequence;
}

/* False if the index does not show where each stream was at that time. */
static bool add_indexed_streams(struct ftr_reader *reader, const struct ftr_index *index,
                                struct ftr_placed_chunk first, uint64_t ticks)
{
    struct ftr_placed_chunk newest[FTR_INDEXED_STREAMS];
    uint32_t streams = reader->source.header.streams;
    if (streams > FTR_INDEXED_STREAMS)
        return false;
    for (uint32_t stream = 1; stream < streams; stream++)
        if (!find_newest(&reader->source, index, stream, &newest[stream]) ||
            (stream != first.head.stream && newest[stream].head.sequence > 1 &&
             newest[stream].head.ticks > ticks))
            return false;
    reader->known_streams = streams;
    for (uint32_t stream = 1; stream < streams; stream++)
        ftr_stream_add(reader, stream == first.head.stream ? &first : &newest[stream],
                       &newest[stream].head);
    return true;
}

static const struct ftr_item *next_of(struct ftr_decoder *decoder)
{
    decoder->ready = false;
    ftr_decoder_next(decoder);
    return decoder->ready ? decoder->item : NULL;
}

/* Takes the first checkpoint from `t` on out of the stream, and leaves the item after it. */
static bool take_checkpoint(struct ftr_reader *reader, struct ftr_decoder *decoder, int64_t t)
{
    reader->missed_chunks = true;
    reader->missed_until = t;
    const struct ftr_item *item;
    while ((item = next_of(decoder)) &&
           !(item->restated && item->t >= t && ftr_item_is_event(item, "checkpoint")))
        continue;
    if (!item)
        return false;
    ftr_pointers_add(&reader->opening, ftr_item_copy(reader->start));
    ftr_pointers_add(&reader->opening,
                     ftr_dropped_event(reader, 0, FTR_SKIPPED, 0, "earlier calls were not read"));
    do
        ftr_pointers_add(&reader->opening, ftr_item_copy(item));
    while ((item = next_of(decoder)) && item->restated);
    return true;
}

bool ftr_reader_resume(struct ftr_reader *reader, uint64_t chunks_earlier)
{
    struct ftr_source *source = &reader->source;
    struct ftr_index index = {0};
    if (source->header.format > 1)
        ftr_source_read(source, &index, sizeof index, offsetof(struct ftr_preamble, index));
    struct ftr_placed_chunk first = {.slot = index.checkpoint_slot - 1};
    if (!index.checkpoint_slot || !ftr_source_read_head(source, first.slot, &first.head) ||
        first.head.ticks > index.checkpoint_ticks ||
        (chunks_earlier && !go_back(source, &first, chunks_earlier)))
        return true;

    uint64_t ticks = chunks_earlier ? first.head.ticks : index.checkpoint_ticks;
    int64_t t = ftr_time_of(&source->header, ticks);
    if (!add_indexed_streams(reader, &index, first, ticks)) {
        reader->seek_order = t;
        ftr_streams_find(reader);
        reader->seek_order = 0;
    }
    for (size_t i = 0; i < reader->decoder_count; i++)
        if (reader->decoders[i]->window.stream == first.head.stream)
            return take_checkpoint(reader, reader->decoders[i], t);
    return false;
}
