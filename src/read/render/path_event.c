#include "read/render/path_event.h"

#include "base/io.h"
#include "read/journal/paths.h"
#include "read/journal/state.h"
#include "read/render/entry.h"
#include "read/render/render.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    BLOCK = 256 << 10,
    NAME_LINE_MAX = 32,
};

static void mark(struct ftr_shown_paths *shown, size_t site)
{
    FTR_RESERVE(shown->by_site, shown->capacity, site + 1);
    shown->by_site[site] = true;
}

bool ftr_render_path_event(struct ftr_text *out, enum ftr_syntax syntax,
                           const struct ftr_item *call, struct ftr_shown_paths *shown)
{
    const struct ftr_site_definition *site =
        ftr_definitions_get(&call->reader->definitions, FTR_DEFINE_SITE, call->site);
    uint32_t number = site ? site->name : call->site;
    bool was_shown = number < shown->capacity && shown->by_site[number];
    mark(shown, call->site);
    mark(shown, number);
    if (was_shown)
        return false;
    uint64_t codes[FTR_MAX_PATH];
    struct ftr_call_path path = ftr_reader_copy_path(call->reader, call->site, codes);
    if (!path.count && !path.cut)
        return false;
    char name[NAME_LINE_MAX];
    snprintf(name, sizeof name, FTR_PATH_PREFIX "%u", (unsigned)number);
    struct ftr_emitter emitter = {.out = out, .syntax = syntax};
    ftr_render_event_head(&emitter, call->reader, "path", call->t);
    ftr_emit_key(&emitter, "name");
    ftr_emit_name(&emitter, name);
    ftr_emit_key(&emitter, "backtrace");
    ftr_render_path(&emitter, call->reader, path, FTR_BLOCK);
    if (path.cut) {
        ftr_emit_key(&emitter, "backtrace_cut");
        ftr_emit_bool(&emitter, true);
    }
    while (emitter.depth)
        ftr_emit_end(&emitter);
    return true;
}

/* The program's text is quoted and has no line break, so only a `path` event has such a line. */
void ftr_shown_paths_load(struct ftr_shown_paths *shown, const struct ftr_reader *reader,
                          int descriptor, struct ftr_progress progress)
{
    static const char start[] = "\n  name: " FTR_PATH_PREFIX;
    free(shown->by_site);
    *shown = (struct ftr_shown_paths){0};
    char *block = ftr_alloc(1, BLOCK + NAME_LINE_MAX + 1);
    for (uint64_t offset = 0; progress.paths && offset < progress.bytes; offset += BLOCK) {
        size_t wanted = MIN(BLOCK + NAME_LINE_MAX, progress.bytes - offset);
        size_t size = ftr_read_at(descriptor, block, wanted, offset);
        block[size] = '\0';
        for (char *at = block; progress.paths && (at = strstr(at, start)) && at < block + BLOCK;) {
            uint64_t site = strtoull(at + strlen(start), &at, 10);
            if (*at == '\n' && ftr_definitions_get(&reader->definitions, FTR_DEFINE_SITE, site)) {
                mark(shown, site);
                progress.paths--;
            }
        }
    }
    free(block);
}
