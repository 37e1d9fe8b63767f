/* The reader's insides, shared by its files. */
#pragma once

#include "read/file/definitions.h"
#include "read/journal/reader.h"

struct ftr_open_call {
    const struct ftr_function *function;
    uint64_t *context; /* the site's last words */
    uint32_t site;
    uint64_t id, in, entered;
    bool values_lost;
    struct ftr_text values;
    uint64_t words[FTR_MAX_WORDS];
};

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
    bool skipped;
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
    bool has_parent, damage_told, ready, idle;

    struct ftr_open_call *open;
    size_t depth, open_capacity;
    size_t carried; /* calls that were open in the last chunk, and may be entered again */
    struct ftr_site_context *sites;
    size_t site_capacity;
    struct ftr_text parts, values;
    struct ftr_held_call *held;
    size_t held_count, held_capacity;

    struct ftr_pointers
        queue; /* items of their own allocation, which come before the next record */
    size_t queue_next;
    char event_name[FTR_NAME_MAX + 1];
    struct ftr_item scratch;
    const struct ftr_item *item; /* the next to give, while `ready` */
};

struct ftr_reader {
    char *path;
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
    bool started, closed, missed_chunks, cut_off;
    void *render_cache;
    void (*free_render_cache)(void *cache);
    void (*keep_lines)(const void *definition, size_t size);
    size_t sites_resolved;
};

/* Never negative, and capped at 18 years so that sums of a damaged journal's times cannot overflow.
 */
FTR_INLINE int64_t ftr_duration_of(const struct ftr_header *header, uint64_t ticks)
{
    const int64_t most = INT64_C(1) << 59;
    __uint128_t ns = (__uint128_t)ticks * header->tick_ns >> 32;
    return (int64_t)ticks < 0 ? 0 : ns < (__uint128_t)most ? (int64_t)ns : most;
}

/* How much faster the wall clock ran than the trace's, as a fraction. */
double ftr_drift_of(const struct ftr_header *header);

FTR_INLINE int64_t ftr_time_of(const struct ftr_header *header, uint64_t ticks)
{
    return ftr_duration_of(header, ticks - header->first.ticks);
}

/* Adds a decoder for each stream that has none yet. */
void ftr_streams_find(struct ftr_reader *reader);

struct ftr_decoder *ftr_decoder_new(struct ftr_reader *reader, uint32_t stream);
void ftr_decoder_free(struct ftr_decoder *decoder);

/* Sets `item` and `ready`, unless the stream has nothing more for now. */
void ftr_decoder_next(struct ftr_decoder *decoder);

/* Gets more bytes or queues an item. False if the stream has nothing more for now. */
bool ftr_decoder_read_on(struct ftr_decoder *decoder);
void ftr_decoder_begin_chunk(struct ftr_decoder *decoder);
void ftr_decoder_enqueue(struct ftr_decoder *decoder, struct ftr_item *item);
bool ftr_decoder_skips(const struct ftr_decoder *decoder, uint32_t site);

/* Fills in what is known of a call from its entry. */
void ftr_decoder_describe(const struct ftr_decoder *decoder, const struct ftr_open_call *call,
                          struct ftr_item *item);

/* Queues the held calls with their repeats, for `to` to give. If the stream ends here, a repeat
 * that is under way follows as an unfinished call. */
void ftr_folds_release(struct ftr_decoder *decoder, struct ftr_decoder *to, bool at_end);
void ftr_folds_read_cells(struct ftr_decoder *decoder);

/* Events that the reader itself adds. */
struct ftr_item *ftr_start_event(struct ftr_reader *reader);
struct ftr_item *ftr_dropped_event(struct ftr_reader *reader, int64_t t, const char *reason,
                                   uint64_t calls, const char *message);
