#include "read/journal/decoder.h"

#include "read/journal/chunks.h"
#include "read/journal/folds.h"
#include "read/journal/synthetic.h"
#include <stdlib.h>

enum decoded {
    DAMAGED,
    NO_ITEM,
    ITEM,
};

enum {
    WORD_BLOCK = 8 /* words are copied in whole blocks */
};
_Static_assert(FTR_MAX_WORDS % WORD_BLOCK == 0, "an open call has room for whole blocks");

struct ftr_decoder *ftr_decoder_new(struct ftr_reader *reader, uint32_t stream)
{
    struct ftr_decoder *decoder = ftr_alloc(1, sizeof *decoder);
    decoder->reader = reader;
    decoder->window = (struct ftr_window){.source = &reader->source, .stream = stream};
    decoder->last_sequence = UINT64_MAX;
    return decoder;
}

void ftr_decoder_free(struct ftr_decoder *decoder)
{
    ftr_pointers_empty(&decoder->queue);
    free(decoder->queue.all);
    for (size_t i = 0; i < decoder->held_count; i++)
        free(decoder->held[i].item);
    free(decoder->held);
    for (size_t i = 0; i < decoder->site_capacity; i++)
        free(decoder->sites[i].words);
    free(decoder->sites);
    for (size_t i = 0; i < decoder->open_capacity; i++)
        ftr_text_free(&decoder->open[i].values);
    free(decoder->open);
    ftr_text_free(&decoder->parts);
    ftr_text_free(&decoder->values);
    free(decoder->window.buffer);
    free(decoder);
}

/* Returns the time, and moves the stream's `order` up to it. */
FTR_INLINE int64_t advance_order(struct ftr_decoder *decoder, uint64_t ticks)
{
    int64_t t = ftr_time_of(&decoder->reader->source.header, ticks);
    if (t > decoder->order)
        decoder->order = t;
    return t;
}

FTR_INLINE const uint8_t *decode_words(const uint8_t *at, uint64_t *words, unsigned count)
{
    uint32_t mask;
    memcpy(&mask, at, sizeof mask); /* the window has slack */
    at += (count + 7) / 8;
    for (mask &= (1U << count) - 1; mask; mask &= mask - 1)
        words[__builtin_ctz(mask)] += ftr_unzigzag(ftr_varint_get(&at));
    return at;
}

struct values {
    const uint8_t *bytes;
    size_t size;
    bool lost;
};

/* The bytes stay in the window, or in `values` if they came in parts. */
FTR_INLINE const uint8_t *decode_values(struct ftr_decoder *decoder, const uint8_t *at,
                                        struct values *values)
{
    uint64_t coded = ftr_varint_get(&at);
    size_t size = coded >> 1;
    if (FTR_LIKELY(!(coded & 1) && size <= FTR_INLINE_MAX)) {
        *values = (struct values){at, size, false};
        return at + size;
    }
    *values = (struct values){.lost = true};
    if (size && size == decoder->parts.size) {
        struct ftr_text spare = decoder->values;
        decoder->values = decoder->parts;
        decoder->parts = spare;
        ftr_text_room(&decoder->values, FTR_VARINT_MAX);
        *values = (struct values){(const uint8_t *)decoder->values.data, size, false};
    }
    if (size)
        decoder->parts.size = 0;
    return coded & 1 ? at : decoder->window.end + 1;
}

FTR_INLINE bool consume(struct ftr_decoder *decoder, const uint8_t *at)
{
    if (FTR_UNLIKELY(at > decoder->window.end))
        return false;
    decoder->window.at = at;
    return true;
}

static void begin_site(struct ftr_decoder *decoder, uint64_t number,
                       const struct ftr_function *function)
{
    size_t size = ((size_t)function->entry_words + function->exit_words) * sizeof(uint64_t);
    FTR_RESERVE(decoder->sites, decoder->site_capacity, number + 1);
    struct ftr_site_context *context = &decoder->sites[number];
    if (!context->words) {
        context->words = ftr_alloc(1, size + WORD_BLOCK * sizeof(uint64_t));
        context->skipped =
            decoder->reader->flags & FTR_READ_MPI_ONLY && !ftr_is_of_layer(function, "mpi");
    }
    memset(context->words, 0, size);
    context->chunk = decoder->chunks;
}

FTR_INLINE enum decoded decode_enter(struct ftr_decoder *decoder, const uint8_t *at,
                                     uint64_t number)
{
    const struct ftr_site_definition *site =
        ftr_definitions_get(&decoder->reader->definitions, FTR_DEFINE_SITE, number);
    if (FTR_UNLIKELY(!site || decoder->depth >= FTR_MAX_DEPTH))
        return DAMAGED;
    const struct ftr_function *function = site->function;
    if (FTR_UNLIKELY(number >= decoder->site_capacity ||
                     decoder->sites[number].chunk != decoder->chunks))
        begin_site(decoder, number, function);
    uint64_t *context = decoder->sites[number].words;
    struct values values = {0};
    at = decode_words(at, context, function->entry_words);
    if (function->traits & FTR_ENTRY_VALUES)
        at = decode_values(decoder, at, &values);
    uint64_t entered = decoder->last_ticks + ftr_varint_get(&at);
    if (!consume(decoder, at))
        return DAMAGED;

    FTR_RESERVE(decoder->open, decoder->open_capacity, decoder->depth + 1);
    struct ftr_open_call *call = &decoder->open[decoder->depth];
    /* A new chunk enters the open calls again, without their longer values. */
    if (!(values.lost && decoder->depth < decoder->carried && call->id == decoder->next_id &&
          call->function == function)) {
        call->values.size = 0;
        call->values_lost = values.lost;
        if (values.size) {
            memcpy(ftr_text_room(&call->values, values.size + FTR_VARINT_MAX), values.bytes,
                   values.size);
            call->values.size = values.size;
        }
    }
    call->function = function;
    call->context = context;
    call->site = (uint32_t)number;
    call->id = decoder->next_id++;
    call->in = decoder->has_parent ? decoder->parent : decoder->depth ? call[-1].id : 0;
    call->entered = decoder->last_ticks = entered;
    for (unsigned i = 0, count = function->entry_words; i < count; i += WORD_BLOCK)
        memcpy(call->words + i, context + i, WORD_BLOCK * sizeof *context);
    if (call->id > decoder->highest_id)
        decoder->highest_id = call->id;
    decoder->has_parent = false;
    decoder->depth++;
    return NO_ITEM;
}

FTR_INLINE void describe(const struct ftr_decoder *decoder, const struct ftr_open_call *call,
                         struct ftr_item *item)
{
    item->reader = decoder->reader;
    item->t = ftr_time_of(&decoder->reader->source.header, call->entered);
    item->order = decoder->order;
    item->thread = decoder->thread;
    item->event = NULL;
    item->body.tag = FTR_VALUE_NULL;
    item->restated = item->fruitless = false;
    item->function = call->function;
    item->site = call->site;
    item->id = call->id;
    item->in = call->in;
    item->repeat = 1;
    item->values_lost = call->values_lost;
    item->entry =
        (struct ftr_phase){call->words, (const uint8_t *)call->values.data, call->values.size};
}

struct ftr_item ftr_decoder_take_open(struct ftr_decoder *decoder)
{
    struct ftr_item item = {.unfinished = true};
    describe(decoder, &decoder->open[--decoder->depth], &item);
    return item;
}

static enum decoded hold(struct ftr_decoder *decoder, uint64_t entered)
{
    if (decoder->held_count == FTR_MAX_HELD)
        return DAMAGED;
    FTR_RESERVE(decoder->held, decoder->held_capacity, decoder->held_count + 1);
    decoder->scratch.fruitless = !(decoder->scratch.function->traits & FTR_QUERY);
    decoder->held[decoder->held_count++] =
        (struct ftr_held_call){.item = ftr_item_copy(&decoder->scratch), .entered = entered};
    return NO_ITEM;
}

FTR_INLINE enum decoded decode_exit(struct ftr_decoder *decoder, const uint8_t *at, bool fruitless)
{
    if (FTR_UNLIKELY(!decoder->depth))
        return DAMAGED;
    const struct ftr_open_call *call = &decoder->open[decoder->depth - 1];
    const struct ftr_function *function = call->function;
    uint64_t *words = call->context + function->entry_words;
    struct values values = {0};
    at = decode_words(at, words, function->exit_words);
    if (function->traits & FTR_EXIT_VALUES)
        at = decode_values(decoder, at, &values);
    uint64_t returned = call->entered + ftr_varint_get(&at);
    if (!consume(decoder, at))
        return DAMAGED;
    decoder->depth--;
    decoder->calls++;
    decoder->last_ticks = returned;
    int64_t end = advance_order(decoder, returned);
    if (!fruitless && decoder->sites[call->site].skipped)
        return NO_ITEM;
    struct ftr_item *item = &decoder->scratch;
    describe(decoder, call, item);
    item->dur = item->span = end > item->t ? end - item->t : 0;
    item->unfinished = false;
    item->values_lost |= values.lost;
    item->exit = (struct ftr_phase){words, values.bytes, values.size};
    return fruitless ? hold(decoder, call->entered) : ITEM;
}

static enum decoded abandon(struct ftr_decoder *decoder)
{
    if (!decoder->depth)
        return DAMAGED;
    struct ftr_item *item = &decoder->scratch;
    *item = ftr_decoder_take_open(decoder);
    item->dur = item->span = item->order > item->t ? item->order - item->t : 0;
    decoder->calls++;
    return decoder->sites[item->site].skipped ? NO_ITEM : ITEM;
}

static enum decoded decode_fold(struct ftr_decoder *decoder, const uint8_t *at)
{
    uint64_t ordinal = ftr_varint_get(&at);
    at += -ftr_window_offset(&decoder->window, at) % 8;
    if (ordinal >= decoder->held_count || !consume(decoder, at + sizeof(struct ftr_fold_cell)))
        return DAMAGED;
    struct ftr_held_call *held = &decoder->held[ordinal];
    memcpy(&held->cell, at, sizeof held->cell);
    held->cell_offset = ftr_window_offset(&decoder->window, at);
    /* Bytes kept from an earlier read may be stale too. */
    held->cell_fill = at - decoder->window.buffer < FTR_RECORD_MAX ? 0 : decoder->window.fills;
    return NO_ITEM;
}

static enum decoded decode_part(struct ftr_decoder *decoder, const uint8_t *at)
{
    struct values part;
    if (*at & 1 || decoder->parts.size > FTR_VALUES_MAX ||
        !consume(decoder, decode_values(decoder, at, &part)))
        return DAMAGED;
    ftr_text_add(&decoder->parts, part.bytes, part.size);
    return NO_ITEM;
}

/* For a restated event. One whole checkpoint makes up for what was missed before it. */
static bool is_needed(struct ftr_decoder *decoder, int64_t t)
{
    struct ftr_reader *reader = decoder->reader;
    if (strcmp(decoder->event_name, "checkpoint") == 0) {
        decoder->restates = reader->missed_chunks;
        reader->missed_chunks &= t < reader->missed_until;
    } else if (strcmp(decoder->event_name, "dropped") == 0) {
        reader->missed_chunks = true;
    }
    return decoder->restates || reader->missed_chunks;
}

static enum decoded decode_event(struct ftr_decoder *decoder, const uint8_t *at, bool restated)
{
    struct ftr_reader *reader = decoder->reader;
    struct values values;
    at = decode_values(decoder, at, &values);
    uint64_t ticks = decoder->last_ticks + ftr_unzigzag(ftr_varint_get(&at));
    if (!consume(decoder, at))
        return DAMAGED;
    int64_t t = advance_order(decoder, ticks);
    if (restated && !reader->missed_chunks && !decoder->restates)
        return NO_ITEM;
    if (values.lost) {
        ftr_decoder_enqueue(decoder, ftr_dropped_event(reader, t, "max-size", 0,
                                                       "an event was too large to keep whole"));
        return NO_ITEM;
    }
    struct ftr_value body = {.tag = FTR_VALUE_LIST,
                             .at = values.bytes,
                             .end = values.bytes + values.size,
                             .definitions = &reader->definitions};
    struct ftr_value name;
    if (!ftr_value_next(&body, NULL, &name) || name.tag != FTR_VALUE_NAME ||
        name.end - name.at > FTR_NAME_MAX)
        return DAMAGED;
    *(char *)mempcpy(decoder->event_name, name.at, (size_t)(name.end - name.at)) = '\0';
    if (restated && !is_needed(decoder, t))
        return NO_ITEM;
    body.tag = FTR_VALUE_MAP;
    decoder->scratch = (struct ftr_item){.reader = reader,
                                         .t = t,
                                         .order = decoder->order,
                                         .thread = decoder->thread,
                                         .event = decoder->event_name,
                                         .body = body,
                                         .restated = restated,
                                         .repeat = 1};
    return ITEM;
}

static enum decoded decode_note(struct ftr_decoder *decoder, const uint8_t *at, uint64_t record)
{
    uint64_t number = ftr_varint_get(&at);
    if (!consume(decoder, at))
        return DAMAGED;
    switch (record) {
    case FTR_RECORD_ABANDON:
        advance_order(decoder, decoder->last_ticks + ftr_unzigzag(number));
        return abandon(decoder);
    case FTR_RECORD_RELEASE:
        advance_order(decoder, decoder->last_ticks + ftr_unzigzag(number));
        ftr_folds_release(decoder, decoder, false);
        return NO_ITEM;
    case FTR_RECORD_NEXT_ID:
        decoder->next_id = number;
        return NO_ITEM;
    case FTR_RECORD_PARENT:
        decoder->parent = number;
        decoder->has_parent = true;
        return NO_ITEM;
    case FTR_RECORD_THREAD:
        decoder->thread = (int)(number & INT32_MAX) - 1;
        return NO_ITEM;
    default:
        return DAMAGED;
    }
}

FTR_INLINE enum decoded decode_record(struct ftr_decoder *decoder)
{
    const uint8_t *at = decoder->window.at;
    uint64_t record = ftr_varint_get(&at);
    if (record > FTR_RECORD_ENTER)
        return decode_enter(decoder, at, record - FTR_RECORD_ENTER);
    if (record == FTR_RECORD_EXIT || record == FTR_RECORD_EXIT_FRUITLESS)
        return decode_exit(decoder, at, record == FTR_RECORD_EXIT_FRUITLESS);
    if (record == FTR_RECORD_EVENT || record == FTR_RECORD_RESTATED)
        return decode_event(decoder, at, record == FTR_RECORD_RESTATED);
    if (record == FTR_RECORD_FOLD)
        return decode_fold(decoder, at);
    return record == FTR_RECORD_PART ? decode_part(decoder, at) : decode_note(decoder, at, record);
}

void ftr_decoder_next(struct ftr_decoder *decoder)
{
    struct ftr_window *window = &decoder->window;
    if (FTR_UNLIKELY(decoder->queue.count) && decoder->queue_next == decoder->queue.count) {
        ftr_pointers_empty(&decoder->queue);
        decoder->queue_next = 0;
    }
    while (FTR_LIKELY(!decoder->queue.count)) {
        if (FTR_UNLIKELY(window->end - window->at < FTR_RECORD_MAX) &&
            (window->at == window->end || ftr_window_has_unread(window))) {
            if (!ftr_chunks_read_on(decoder))
                return;
            continue;
        }
        enum decoded decoded = decode_record(decoder);
        if (decoded == ITEM) {
            decoder->item = &decoder->scratch;
            decoder->ready = true;
            return;
        }
        if (decoded == DAMAGED) {
            window->damaged = true;
            window->at = window->end;
        }
    }
    decoder->item = decoder->queue.all[decoder->queue_next++];
    decoder->ready = true;
}
