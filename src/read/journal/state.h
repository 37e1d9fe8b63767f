/* The state of a reader and of its decoders. Only src/read includes this. */
#pragma once

#include "read/file/definitions.h"
#include "read/journal/reader.h"

/* A call that has been entered and has not returned. */
struct ftr_open_call {
    const struct ftr_function *function;
    uint64_t *context; /* the site's last words */
    uint32_t site;
    uint64_t id, in, entered;
    bool values_lost;
    struct ftr_text values;
    uint64_t words[FTR_MAX_WORDS];
};

/* A poll or query whose repeats are still being counted in a cell of the journal. */
struct ftr_held_call {
    struct ftr_item *item;
    uint64_t entered;
    uint32_t cell_offset; /* in the chunk; 0 if it has no repeats */
    uint64_t cell_fill;   /* the read that gave `cell` */
    struct ftr_fold_cell cell;
};

struct ftr_site_context {
    uint64_t chunk; /* the count of chunks begun when `words` were last zeroed */
    uint64_t *words;
    bool skipped; /* its calls give no items, because of FTR_READ_MPI_ONLY */
};

/* Turns one stream's records into items. */
struct ftr_decoder {
    struct ftr_reader *reader;
    struct ftr_window window;
    uint64_t last_sequence; /* the newest chunk when the reader was opened */
    uint64_t chunks;
    int thread;
    uint64_t last_ticks, next_id, highest_id, parent, calls;
    int64_t order;
    bool has_parent, damage_reported, ready, idle;
    bool restates; /* the events of its latest checkpoint are given */

    struct ftr_open_call *open;
    size_t depth, open_capacity;
    size_t carried; /* calls that were open in the last chunk, and may be entered again */
    struct ftr_site_context *sites;
    size_t site_capacity;
    struct ftr_text parts, values;
    struct ftr_held_call *held;
    size_t held_count, held_capacity;

    struct ftr_pointers queue; /* allocated items, which come before the next record */
    size_t queue_next;
    char event_name[FTR_NAME_MAX + 1];
    struct ftr_item scratch;
    const struct ftr_item *item; /* the next to give, while `ready` */
};

struct ftr_reader {
    unsigned flags;
    struct ftr_source source;
    struct ftr_definitions definitions;
    struct ftr_process process;
    struct ftr_item *start, *end;
    struct ftr_decoder **decoders;
    size_t decoder_count, decoder_capacity;
    struct ftr_decoder *closing; /* its queue holds what comes after all streams */
    uint32_t known_streams;
    uint64_t start_facts;
    int64_t seek_order;
    struct ftr_pointers opening; /* the first items of a reader that has been resumed */
    size_t opening_next;
    bool started, closed, cut_off;
    bool missed_chunks; /* checkpoints are given, up to the first that follows `missed_until` */
    int64_t missed_until;
    void *render_cache; /* belongs to the renderer, which says how to free it on closing */
    void (*free_render_cache)(void *cache);
    void (*keep_lines)(const void *definition, size_t size);
    size_t sites_resolved, nodes_resolved;
};

/* Takes the item over. It is given before the decoder's next record. */
static inline void ftr_decoder_enqueue(struct ftr_decoder *decoder, struct ftr_item *item)
{
    item->order = decoder->order;
    ftr_pointers_add(&decoder->queue, item);
}
