#include "read/journal/folds.h"

#include <stdlib.h>

static void read_cell(struct ftr_decoder *decoder, struct ftr_held_call *held)
{
    struct ftr_window *window = &decoder->window;
    struct ftr_fold_cell cell;
    struct ftr_chunk head;
    uint64_t offset = ftr_source_offset(window->source, window->slot) + held->cell_offset;
    if (ftr_source_read(window->source, &cell, sizeof cell, offset) == sizeof cell &&
        ftr_source_read_head(window->source, window->slot, &head) &&
        head.stream == window->stream && head.sequence == window->head.sequence)
        held->cell = cell;
}

void ftr_folds_read_cells(struct ftr_decoder *decoder)
{
    for (size_t i = 0; i < decoder->held_count; i++)
        if (decoder->held[i].cell_offset)
            read_cell(decoder, &decoder->held[i]);
}

static void add_repeats(const struct ftr_header *header, const struct ftr_held_call *held)
{
    struct ftr_item *item = held->item;
    const struct ftr_fold_cell *cell = &held->cell;
    uint64_t repeats = cell->steps / 2;
    if (!repeats)
        return;
    int64_t each =
        cell->samples ? ftr_duration_of(header, cell->sampled_ticks / cell->samples) : item->dur;
    double inside = (double)item->dur + (double)each * (double)repeats;
    item->repeat += repeats;
    item->span = ftr_duration_of(header, cell->last_entered - held->entered) + each;
    item->dur = inside < (double)item->span ? (int64_t)inside : item->span;
}

/* Its entry has no time of its own: it came after that of the last repeat that returned. */
static struct ftr_item *unfinished_repeat(struct ftr_decoder *decoder,
                                          const struct ftr_held_call *held)
{
    struct ftr_item repeat = *held->item;
    repeat.id = ++decoder->highest_id;
    repeat.t = ftr_time_of(&decoder->reader->source.header, held->cell.last_entered);
    repeat.repeat = 1;
    repeat.fruitless = false;
    repeat.unfinished = true;
    repeat.exit = (struct ftr_phase){0};
    return ftr_item_copy(&repeat);
}

/* Inner polls were held first, so each repeat's enclosing one is later in the queue. */
static void nest_repeats(struct ftr_decoder *decoder, struct ftr_item **repeats)
{
    for (size_t i = 0; i < decoder->held_count; i++)
        for (size_t outer = 0; repeats[i] && outer < decoder->held_count; outer++)
            if (repeats[outer] && repeats[i]->in == decoder->held[outer].item->id)
                repeats[i]->in = repeats[outer]->id;
}

void ftr_folds_release(struct ftr_decoder *decoder, struct ftr_decoder *to, bool at_end)
{
    size_t count = decoder->held_count;
    struct ftr_item **repeats = at_end ? ftr_alloc(count, sizeof(struct ftr_item *)) : NULL;
    for (size_t i = 0; i < count; i++) {
        struct ftr_held_call *held = &decoder->held[i];
        if (held->cell_offset && held->cell_fill != decoder->window.fills &&
            decoder->reader->source.was_open)
            read_cell(decoder, held);
        add_repeats(&decoder->reader->source.header, held);
        decoder->calls += held->item->repeat - 1;
        if (repeats && held->cell.steps % 2 && !decoder->sites[held->item->site].skipped)
            repeats[i] = unfinished_repeat(decoder, held);
    }
    if (repeats)
        nest_repeats(decoder, repeats);
    for (size_t i = 0; i < count; i++) {
        if (decoder->sites[decoder->held[i].item->site].skipped)
            free(decoder->held[i].item);
        else
            ftr_decoder_enqueue(to, decoder->held[i].item);
    }
    for (size_t i = 0; repeats && i < count; i++)
        if (repeats[i])
            ftr_decoder_enqueue(to, repeats[i]);
    free(repeats);
    decoder->held_count = 0;
}
