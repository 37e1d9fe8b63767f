/* The `path` events of one output. Each comes once, before the first call there that names it. */
#pragma once

#include "read/journal/reader.h"
#include "read/render/emit.h"

#define FTR_PATH_PREFIX "path" /* a path's name is this and the number of its site */

/* Of one process. A zeroed struct has shown none; free() its `by_site`. */
struct ftr_shown_paths {
    bool *by_site;
    size_t capacity;
};

bool ftr_render_path_event(struct ftr_text *out, enum ftr_syntax syntax,
                           const struct ftr_item *call, struct ftr_shown_paths *shown);

/* Adds the event that the item needs before it, if any, and says whether it did. */
FTR_INLINE bool ftr_render_new_path(struct ftr_text *out, enum ftr_syntax syntax,
                                    const struct ftr_item *item, struct ftr_shown_paths *shown)
{
    if (item->event || FTR_LIKELY(item->site < shown->capacity && shown->by_site[item->site]))
        return false;
    return ftr_render_path_event(out, syntax, item, shown);
}

/* For going on with a YAML file: finds the `path` events that its progress counts. */
void ftr_shown_paths_load(struct ftr_shown_paths *shown, const struct ftr_reader *reader,
                          int descriptor, struct ftr_progress progress);
