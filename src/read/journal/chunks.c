#include "read/journal/chunks.h"

#include "format/limit.h"
#include "read/journal/folds.h"
#include "read/journal/synthetic.h"

void ftr_chunks_report_loss(struct ftr_decoder *decoder, const char *reason, uint64_t calls,
                            const char *message)
{
    struct ftr_reader *reader = decoder->reader;
    ftr_decoder_enqueue(decoder, ftr_dropped_event(reader, decoder->order, reason, calls, message));
    int64_t t = ftr_time_of(&reader->source.header, decoder->window.head.ticks);
    reader->missed_until = t > reader->missed_until ? t : reader->missed_until;
    reader->missed_chunks = true;
}

static void report_damage(struct ftr_decoder *decoder)
{
    const struct ftr_window *window = &decoder->window;
    char *message = ftr_format("chunk %u of the journal is damaged or cut off; the calls that it "
                               "holds from here on are missing",
                               window->slot);
    ftr_folds_release(decoder, decoder, false);
    ftr_chunks_report_loss(decoder, "damaged", 0, message);
    free(message);
    decoder->damage_reported = true;
    decoder->depth = 0; /* whether they returned is not known */
}

static void report_gap(struct ftr_decoder *decoder, uint64_t calls, bool saw_reuse)
{
    uint32_t limit = decoder->window.source->header.wrapped;
    if (!limit && saw_reuse) /* a copy gets its header last */
        limit =
            ftr_budget_lowers(decoder->reader, "journal") ? FTR_LIMIT_BUDGET : FTR_LIMIT_SETTING;
    if (!limit) {
        ftr_chunks_report_loss(decoder, "damaged", calls, "chunks of the journal are missing");
        return;
    }
    const struct ftr_limit_words *words = ftr_limit_words(limit);
    char *message = ftr_format("%s, and these calls made way for newer ones", words->cause);
    ftr_chunks_report_loss(decoder, words->reason, calls, message);
    free(message);
}

void ftr_chunks_begin(struct ftr_decoder *decoder)
{
    const struct ftr_chunk *head = &decoder->window.head;
    decoder->chunks++;
    decoder->carried = decoder->depth;
    decoder->depth = 0;
    decoder->has_parent = decoder->damage_reported = false;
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
    int64_t t = ftr_time_of(&decoder->reader->source.header, window->head.ticks);
    if (!gap && !window->damaged && t > decoder->order)
        decoder->order = t;
    ftr_folds_release(decoder, decoder, false);
    /* The last repeats of a poll are lost if its chunk is reused before they are read. */
    if (gap || (window->source->header.wrapped && window->head.calls_before > decoder->calls)) {
        uint64_t before_chunk = window->head.calls_before;
        report_gap(decoder, before_chunk > decoder->calls ? before_chunk - decoder->calls : 0,
                   before.recycled);
        decoder->parts.size = 0;
    }
    ftr_chunks_begin(decoder);
    return true;
}

bool ftr_chunks_read_on(struct ftr_decoder *decoder)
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
    if (window->damaged && !window->recycled && !decoder->damage_reported) {
        report_damage(decoder);
        return true;
    }
    return next_chunk(decoder);
}
