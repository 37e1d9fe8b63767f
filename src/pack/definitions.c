#include "pack/definitions.h"

#include <stdlib.h>

struct ftr_text ftr_definitions_snapshot(struct ftr_reader *reader)
{
    struct ftr_text bytes = {0};
    struct ftr_window window = {.source = &reader->source, .stream = FTR_DEFINITION_STREAM};
    for (bool goes_on = ftr_window_enter(&window, 0); goes_on;) {
        uint64_t sequence = window.head.sequence;
        if (ftr_window_fill(&window, true)) {
            ftr_text_add(&bytes, window.at, (size_t)(window.end - window.at));
            window.at = window.end;
        } else {
            goes_on = !window.damaged && ftr_window_advance(&window) &&
                      window.head.sequence == sequence + 1;
        }
    }
    free(window.buffer);
    ftr_definitions_update(&reader->definitions);
    return bytes;
}

static void add_definition(struct ftr_text *out, uint8_t kind, struct ftr_text *body)
{
    ftr_text_add(out, &kind, 1);
    ftr_text_varint(out, body->size);
    ftr_text_add(out, body->data, body->size);
    body->size = 0;
}

static bool copy_module(const struct ftr_copier *copier, const uint8_t *at, const uint8_t *end,
                        struct ftr_text *body)
{
    uint64_t size = ftr_varint_get(&at);
    if (at > end || size > (size_t)(end - at))
        return false;
    char *path = ftr_copy(at, size);
    ftr_string_copy(copier, FTR_MEANS_CODE, path, body);
    ftr_text_add(body, at + size, (size_t)(end - at) - size);
    free(path);
    return true;
}

/* False if the definition is damaged. */
static bool copy_body(const struct ftr_copier *copier, uint8_t kind, const uint8_t *at, size_t size,
                      struct ftr_text *body)
{
    if (kind == FTR_DEFINE_MODULE)
        return copy_module(copier, at, at + size, body);
    if (kind == FTR_DEFINE_FACTS) {
        ftr_values_copy(copier, (struct ftr_values_owner){0}, at, size, body);
    } else if (kind == FTR_DEFINE_LABEL) {
        char *label = ftr_copy(at, size);
        ftr_text_put(body, ftr_anonymise(copier->anonymiser, FTR_MEANS_TEXT, label));
        free(label);
    } else {
        ftr_text_add(body, at, size);
    }
    return true;
}

static void resolve_sites(struct ftr_reader *reader)
{
    const struct ftr_pointers *sites = &reader->definitions.of_kind[FTR_DEFINE_SITE];
    ftr_reader_resolve_sites(reader);
    for (size_t i = 0; i < sites->count; i++) {
        const struct ftr_site_definition *site = sites->all[i];
        ftr_reader_locate(reader, site->caller);
        ftr_reader_locate(reader, site->outer);
    }
}

static void add_lines(const struct ftr_copier *copier, struct ftr_text *body, struct ftr_text *out)
{
    resolve_sites(copier->reader);
    for (const struct ftr_known_location *known = copier->reader->definitions.locations; known;
         known = known->hh.next) {
        const struct ftr_location *location = &known->location;
        if (!location->line_count)
            continue;
        ftr_text_varint(body, known->code);
        ftr_text_varint(body, location->line_count);
        for (size_t i = 0; i < location->line_count; i++) {
            ftr_string_copy(copier, FTR_MEANS_IDENTIFIER, location->lines[i].function, body);
            ftr_string_copy(copier, FTR_MEANS_CODE, location->lines[i].file, body);
            ftr_text_varint(body, location->lines[i].line);
        }
        add_definition(out, FTR_DEFINE_LINES, body);
    }
}

void ftr_definitions_copy(const struct ftr_copier *copier, struct ftr_text *snapshot,
                          struct ftr_text *out)
{
    struct ftr_text body = {0};
    memset(ftr_text_room(snapshot, FTR_VARINT_MAX), 0, FTR_VARINT_MAX);
    const uint8_t *at = (const uint8_t *)snapshot->data, *end = at + snapshot->size;
    while (end - at >= 2) {
        uint8_t kind = *at++;
        uint64_t size = ftr_varint_get(&at);
        if (!kind || at > end || size > (size_t)(end - at))
            break;
        if (kind != FTR_DEFINE_LINES) {
            if (!copy_body(copier, kind, at, size, &body))
                break;
            add_definition(out, kind, &body);
        }
        at += size;
    }
    add_lines(copier, &body, out);
    if (copier->reader->definitions.damaged)
        add_definition(out, 0, &body); /* there is no such kind, so the copy is damaged too */
    ftr_text_free(&body);
}
