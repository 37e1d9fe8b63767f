/* Takes a stream from one chunk to the next, and names what is missing between them. */
#include "read/journal/gaps.h"
#include "format/limit.h"
#include "read/journal/state.h"

static void tell(struct ftr_decoder *decoder, const char *reason, uint64_t calls,
                 const char *message)
{
    struct ftr_reader *reader = decoder->reader;
    ftr_decoder_enqueue(decoder, ftr_dropped_event(reader, decoder->order, reason, calls, message));
    reader->missed_chunks = true;
}

static void tell_damage(struct ftr_decoder *decoder)
{
    const struct ftr_window *window = &decoder->window;
    char *message = ftr_format("chunk %u of the journal is damaged or cut off; the calls that it "
                               "holds from here on are missing",
                               window->slot);
    ftr_folds_release(decoder, decoder, false);
    tell(decoder, "damaged", 0, message);
    free(message);
    decoder->damage_told = true;
    decoder->depth = 0; /* whether they returned is not known */
}

bool ftr_budget_lowers(const struct ftr_reader *reader, const char *file)
{
    struct ftr_value budget = ftr_value_get(ftr_reader_process(reader)->start, "budget");
    return ftr_value_get(budget, file).tag != FTR_VALUE_NULL;
}

static void tell_gap(struct ftr_decoder *decoder, uint64_t calls, bool saw_reuse)
{
    uint32_t limit = decoder->window.source->header.wrapped;
    if (!limit && saw_reuse) /* a copy gets its header last */
        limit =
            ftr_budget_lowers(decoder->reader, "journal") ? FTR_LIMIT_BUDGET : FTR_LIMIT_SETTING;
    if (!limit) {
        tell(decoder, "damaged", calls, "chunks of the journal are missing");
        return;
    }
    const struct ftr_limit_words *words = ftr_limit_words(limit);
    char *message = ftr_format("%s, and these calls made way for newer ones", words->cause);
    tell(decoder, words->reason, calls, message);
    free(message);
}

void ftr_decoder_begin_chunk(struct ftr_decoder *decoder)
{
    const struct ftr_chunk *head = &decoder->window.head;
    decoder->chunks++;
    decoder->carried = decoder->depth;
    decoder->depth = 0;
    decoder->has_parent = decoder->damage_told = false;
    decoder->next_id = 0;
    decoder->last_ticks = head->ticks;
    decoder->calls = head->calls_before;
}

static bool next_chunk(struct ftr_decoder *decoder)
{
    struct ftr_window *window = &decoder->window;
    const struct ftr_window before = *window;
    if (before.head.sequence >= decoder->last_sequence)
        return false;
    if (before.head.next && !before.damaged)
        ftr_folds_read_cells(decoder);
    if (!ftr_window_advance(window)) {
        /* A running process links to a chunk just before it begins that chunk. */
        window->damaged |= before.head.next && (window->source->header.state == FTR_STATE_ENDED ||
                                                decoder->reader->cut_off);
        return window->damaged && !before.damaged;
    }
    for (size_t i = 0; i < decoder->held_count; i++)
        decoder->held[i].cell_fill = window->fills;
    bool gap = window->head.sequence != before.head.sequence + 1 || before.recycled;
    if (gap && window->source->was_open)
        ftr_source_refresh(window->source);
    int64_t t = ftr_reader_time(decoder->reader, window->head.ticks);
    if (!gap && !window->damaged && t > decoder->order)
        decoder->order = t;
    ftr_folds_release(decoder, decoder, false);
    /* The last repeats of a poll are lost if its chunk is reused before they are read. */
    if (gap || (window->source->header.wrapped && window->head.calls_before > decoder->calls)) {
        uint64_t before_chunk = window->head.calls_before;
        tell_gap(decoder, before_chunk > decoder->calls ? before_chunk - decoder->calls : 0,
                 before.recycled);
        decoder->parts.size = 0;
    }
    ftr_decoder_begin_chunk(decoder);
    return true;
}

bool ftr_decoder_read_on(struct ftr_decoder *decoder)
{
    struct ftr_reader *reader = decoder->reader;
    struct ftr_window *window = &decoder->window;
    if (ftr_window_fill(window, decoder->last_sequence == UINT64_MAX)) {
        /* These records may use what was defined after the last look. */
        if (reader->source.was_open)
            ftr_definitions_update(&reader->definitions);
        return true;
    }
    if (window->at != window->end)
        return true;
    if (window->damaged && !window->recycled && !decoder->damage_told) {
        tell_damage(decoder);
        return true;
    }
    return next_chunk(decoder);
}
