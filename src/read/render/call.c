/* Renders calls. Each line of the program has a layout, which keeps the text of its last call. */
#include "read/render/render.h"

#include "base/intmap.h"
#include "read/journal/state.h"
#include "read/render/path_event.h"
#include "read/render/piece.h"
#include <stdio.h>

/* Shared by the sites that differ only in their paths, of which there may be very many. */
struct layout {
    const struct ftr_site_definition *site; /* the first of them */
    struct ftr_text opening, closing;       /* up to the arguments, and from `at` on */
    const struct ftr_field *since; /* if it has a value, an array of requests was left out */
    size_t argument_count, piece_count;
    struct ftr_piece pieces[];
};

struct site_text {
    struct layout *layout;
    char path[FTR_PIECE_BLOCK]; /* the key and its value */
    size_t path_size;
};

struct cache {
    enum ftr_syntax syntax;
    struct ftr_intmap layouts;
    struct site_text *sites;
    size_t capacity;
};

static void free_layout(void *pointer)
{
    struct layout *layout = pointer;
    for (size_t i = 0; i < layout->piece_count; i++)
        ftr_piece_free(&layout->pieces[i]);
    ftr_text_free(&layout->opening);
    ftr_text_free(&layout->closing);
    free(layout);
}

static void free_cache(void *pointer)
{
    struct cache *cache = pointer;
    ftr_intmap_clear(&cache->layouts, free_layout);
    free(cache->sites);
    free(cache);
}

static void add_pieces(struct layout *layout, enum ftr_syntax syntax,
                       const struct ftr_function *function, bool arguments)
{
    for (const struct ftr_field *field = function->fields;
         field < function->fields + function->field_count; field++) {
        if (field->flags & FTR_FIELD_HIDDEN || ftr_field_is_argument(field) != arguments)
            continue;
        struct ftr_piece *piece = &layout->pieces[layout->piece_count++];
        ftr_piece_start(piece, syntax, field);
        piece->is_peer = !arguments && ftr_has_word(field->use, "peer");
    }
}

static struct layout *new_layout(enum ftr_syntax syntax, const struct ftr_item *call)
{
    const struct ftr_function *function = call->function;
    struct layout *layout =
        ftr_alloc(1, sizeof *layout + function->field_count * sizeof(struct ftr_piece));
    layout->since = ftr_field_used_as(function, "requests_since");
    ftr_piece_put_key(&layout->opening, syntax, "call");
    ftr_text_name(&layout->opening, syntax, function->name, strlen(function->name));
    ftr_piece_put_key(&layout->opening, syntax, "args");
    ftr_text_put(&layout->opening, "{");
    ftr_text_room(&layout->opening, FTR_PIECE_BLOCK);
    add_pieces(layout, syntax, function, true);
    layout->argument_count = layout->piece_count;
    add_pieces(layout, syntax, function, false);
    ftr_piece_put_key(&layout->closing, syntax, "at");
    ftr_render_word(&layout->closing, syntax, call->reader, FTR_TYPE(SITE), call->site);
    ftr_text_put(&layout->closing, "}\n");
    ftr_text_room(&layout->closing, FTR_PIECE_BLOCK);
    return layout;
}

static void describe_site(struct cache *cache, const struct ftr_item *call)
{
    const struct ftr_site_definition *site =
        ftr_definitions_get(&call->reader->definitions, FTR_DEFINE_SITE, call->site);
    uint64_t key = ftr_mix(site->caller, site->outer + site->function->number);
    struct layout *layout;
    while ((layout = ftr_intmap_get(&cache->layouts, key)) &&
           (layout->site->function != site->function || layout->site->caller != site->caller ||
            layout->site->outer != site->outer))
        key++;
    if (!layout) {
        layout = new_layout(cache->syntax, call);
        layout->site = site;
        ftr_intmap_put(&cache->layouts, key, layout);
    }
    struct site_text *text = &cache->sites[call->site];
    text->layout = layout;
    if (site->path)
        text->path_size =
            (size_t)snprintf(text->path, sizeof text->path,
                             cache->syntax == FTR_YAML ? ", path: " FTR_PATH_PREFIX "%u"
                                                       : ", \"path\": \"" FTR_PATH_PREFIX "%u\"",
                             (unsigned)site->name);
}

static const struct site_text *text_of_site(enum ftr_syntax syntax, const struct ftr_item *call)
{
    struct ftr_reader *reader = call->reader;
    struct cache *cache = reader->render_cache;
    if (FTR_UNLIKELY(!cache || cache->syntax != syntax)) {
        if (cache)
            free_cache(cache);
        reader->render_cache = cache = ftr_alloc(1, sizeof *cache);
        reader->free_render_cache = free_cache;
        cache->syntax = syntax;
    }
    FTR_RESERVE(cache->sites, cache->capacity, (size_t)call->site + 1);
    if (FTR_UNLIKELY(!cache->sites[call->site].layout))
        describe_site(cache, call);
    return &cache->sites[call->site];
}

/* False if it is a key that is left out. */
FTR_INLINE bool put_field(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_item *call,
                          struct ftr_piece *piece, size_t skip)
{
    if (FTR_LIKELY(piece->field->type))
        return ftr_piece_put_word(out, syntax, call->reader, piece,
                                  ftr_item_word(call, piece->field), skip);
    struct ftr_value value = ftr_item_value(call, piece->field);
    return ftr_piece_put_value(out, syntax, call->reader, piece, &value, skip);
}

/* `key` is a literal, so each branch is a few constant stores. */
FTR_INLINE char *put_fixed_key(char *at, enum ftr_syntax syntax, const char *key)
{
    if (syntax == FTR_YAML)
        return stpcpy(stpcpy(at, key), ": ");
    return stpcpy(stpcpy(stpcpy(at, "\""), key), "\": ");
}

FTR_INLINE char *put_number(char *at, enum ftr_syntax syntax, const char *key, int64_t number)
{
    return ftr_digits_int(put_fixed_key(stpcpy(at, ", "), syntax, key), number);
}

FTR_INLINE char *put_true(char *at, enum ftr_syntax syntax, const char *key)
{
    return stpcpy(put_fixed_key(stpcpy(at, ", "), syntax, key), "true");
}

enum {
    FIXED_ROOM = 6 * (20 + FTR_DIGITS_MAX) /* for the numbers at either end of a line */
};

FTR_INLINE void put_head(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_item *call)
{
    const struct ftr_process *process = &call->reader->process;
    char *at = ftr_text_room(out, FIXED_ROOM);
    at = syntax == FTR_YAML ? stpcpy(at, "- {") : stpcpy(at, "{");
    at = ftr_digits_int(put_fixed_key(at, syntax, "rank"), process->rank);
    if (FTR_UNLIKELY(process->world))
        at = put_number(at, syntax, "world", process->world);
    at = put_number(at, syntax, "t", call->t);
    at = put_number(at, syntax, "id", (int64_t)call->id);
    at = put_number(at, syntax, "thread", call->thread);
    if (call->in)
        at = put_number(at, syntax, "in", (int64_t)call->in);
    out->size = (size_t)(at - out->data);
}

FTR_INLINE void put_timing(struct ftr_text *out, enum ftr_syntax syntax,
                           const struct layout *layout, const struct ftr_item *call)
{
    char *at = ftr_text_room(out, FIXED_ROOM);
    if (FTR_UNLIKELY(call->values_lost) ||
        (layout->since && ftr_item_value(call, layout->since).tag != FTR_VALUE_NULL))
        at = put_true(at, syntax, "truncated");
    if (FTR_UNLIKELY(call->unfinished))
        at = put_true(at, syntax, "unfinished");
    if (call->repeat > 1) {
        at = put_number(at, syntax, "repeat", (int64_t)call->repeat);
        at = put_number(at, syntax, "span", call->span);
    }
    out->size = (size_t)(put_number(at, syntax, "dur", call->dur) - out->data);
}

FTR_INLINE void render_call(struct ftr_text *out, enum ftr_syntax syntax,
                            const struct ftr_item *call, int peer_rank)
{
    const struct site_text *site = text_of_site(syntax, call);
    struct layout *layout = site->layout;
    put_head(out, syntax, call);
    ftr_piece_copy(out, layout->opening.data, layout->opening.size);
    struct ftr_piece *piece = layout->pieces;
    for (size_t skip = 2; piece < layout->pieces + layout->argument_count; piece++, skip = 0)
        put_field(out, syntax, call, piece, skip);
    ftr_text_put(out, "}");
    for (; piece < layout->pieces + layout->piece_count; piece++) {
        if (put_field(out, syntax, call, piece, 0) && FTR_UNLIKELY(piece->is_peer) &&
            peer_rank >= 0) {
            char *end = put_number(ftr_text_room(out, FIXED_ROOM), syntax, "peer_rank", peer_rank);
            out->size = (size_t)(end - out->data);
        }
    }
    put_timing(out, syntax, layout, call);
    ftr_piece_copy(out, site->path, site->path_size);
    ftr_piece_copy(out, layout->closing.data, layout->closing.size);
}

void ftr_render_item_with_peer(struct ftr_text *out, enum ftr_syntax syntax,
                               const struct ftr_item *item, int peer_rank)
{
    if (item->event)
        ftr_render_event(out, syntax, item);
    else if (syntax == FTR_YAML)
        render_call(out, FTR_YAML, item, peer_rank);
    else
        render_call(out, FTR_JSON, item, peer_rank);
}

void ftr_render_item(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_item *item)
{
    ftr_render_item_with_peer(out, syntax, item, -1);
}
