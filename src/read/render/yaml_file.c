#include "read/render/yaml_file.h"

#include "format/limit.h"
#include "read/journal/synthetic.h"
#include "read/render/render.h"

enum {
    PAGE = 4096,
    BATCH = 256 << 10,
    LAST_CALLS = 200,
    REWRITE_LIMIT = 64 << 20,
};

static void flush(struct ftr_yaml_file *file)
{
    struct ftr_text *pending = &file->pending;
    if (pending->size && !file->failed) {
        file->failed = !file->write(file, pending->data, pending->size, file->progress.bytes);
        if (file->failed)
            file->write(file, NULL, 0, file->progress.bytes); /* no half item stays */
        else
            file->progress.bytes += pending->size;
    }
    pending->size = 0;
}

/* The kernel ends a killed process's write at a page boundary. A blank line moves the pending bytes
 * from `start` past the boundary that they would cross. Returns where they end. */
static size_t keep_within_page(struct ftr_yaml_file *file, size_t start, size_t size)
{
    struct ftr_text *pending = &file->pending;
    size_t room = PAGE - (file->progress.bytes + start) % PAGE;
    if (size <= room || size > PAGE)
        return start + size;
    ftr_text_room(pending, room);
    memmove(pending->data + start + room, pending->data + start, pending->size - start);
    memset(pending->data + start, ' ', room);
    pending->data[start + room - 1] = '\n';
    pending->size += room;
    return start + room + size;
}

/* A kill leaves the item whole or absent; of one that is larger than a page, whole lines. */
static void place_item(struct ftr_yaml_file *file, size_t at)
{
    struct ftr_text *pending = &file->pending;
    bool by_lines = pending->size - at > PAGE;
    while (file->may_be_killed && at < pending->size) {
        const char *start = pending->data + at;
        const char *newline = by_lines ? memchr(start, '\n', pending->size - at) : NULL;
        size_t size = newline ? (size_t)(newline + 1 - start) : pending->size - at;
        at = keep_within_page(file, at, size);
    }
}

static void render(struct ftr_yaml_file *file, const struct ftr_item *item)
{
    size_t at = file->pending.size;
    if (ftr_render_new_path(&file->pending, FTR_YAML, item, &file->paths)) {
        file->progress.paths++;
        place_item(file, at);
        at = file->pending.size;
    }
    ftr_render_item(&file->pending, FTR_YAML, item);
    place_item(file, at);
}

static void add_dropped(struct ftr_yaml_file *file, struct ftr_reader *reader, const char *reason,
                        const char *message)
{
    struct ftr_item *dropped = ftr_dropped_event(reader, file->progress.order, reason, 0, message);
    render(file, dropped);
    free(dropped);
}

static void report_limit(struct ftr_yaml_file *file, struct ftr_reader *reader)
{
#define WHAT_FOLLOWS                                                                               \
    "; only the last calls and the ending follow, and `fitrace yaml` prints what the journal "     \
    "holds"
    if (file->limit == FTR_YAML_GAVE_WAY)
        add_dropped(file, reader, "yaml-no-room", "the disk is nearly full" WHAT_FOLLOWS);
    else if (ftr_budget_lowers(reader, "yaml"))
        add_dropped(file, reader, "yaml-budget",
                    "this file has used up its share of the default budget" WHAT_FOLLOWS);
    else
        add_dropped(file, reader, "max-yaml",
                    "this file has reached FITRACE_MAX_YAML" WHAT_FOLLOWS);
}

static bool add(struct ftr_yaml_file *file, const struct ftr_item *item)
{
    render(file, item);
    if (file->pending.size >= BATCH)
        flush(file);
    return !file->failed;
}

bool ftr_yaml_file_append(struct ftr_yaml_file *file, struct ftr_reader *reader, int64_t until,
                          uint64_t budget)
{
    uint64_t first = file->progress.bytes;
    bool spent = false;
    if (file->full || file->failed)
        return false;
    if (!first)
        file->progress.facts = (uint32_t)ftr_reader_fact_records(reader);
    for (const struct ftr_item *item; (item = ftr_reader_next_before(reader, until));) {
        if (!add(file, item))
            return false;
        /* Items of one `order` stay together, since the progress is recorded as an `order`. */
        uint64_t size = file->progress.bytes + file->pending.size;
        if (!spent && (size >= file->limit || size - first >= budget)) {
            spent = true;
            until = item->order + 1;
        }
    }
    if (until > file->progress.order)
        file->progress.order = until;
    file->full = file->progress.bytes + file->pending.size >= file->limit && until != INT64_MAX;
    if (file->full)
        report_limit(file, reader);
    flush(file);
    return spent && !file->full;
}

/* Adds the last calls, and the events among them or from fitrace's own threads. */
static void add_tail(struct ftr_yaml_file *file, struct ftr_reader *whole)
{
    uint64_t calls = 0;
    for (int pass = 0; pass < 2; pass++) {
        struct ftr_reader *reader = ftr_reader_reopen(whole, FTR_READ_TAIL);
        if (!reader)
            return;
        ftr_reader_seek(reader, file->progress.order);
        for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
            if (pass &&
                (calls <= LAST_CALLS || (item->event && item->thread < 0) || item->unfinished))
                add(file, item);
            if (item->function)
                calls = pass ? calls - (calls > 0) : calls + 1;
        }
        ftr_reader_close(reader);
    }
}

void ftr_yaml_file_finish(struct ftr_yaml_file *file, struct ftr_reader *reader, uint64_t budget)
{
    bool spent = ftr_yaml_file_append(file, reader, INT64_MAX, budget);
    /* The last items all have one `order`, so the limit cannot have cut them. */
    if ((spent || file->full) && !reader->closed) {
        if (spent)
            add_dropped(file, reader, "backlog",
                        "the process was dying, so only its last calls and its ending follow; "
                        "`fitrace yaml` prints the rest");
        add_tail(file, reader);
        flush(file);
    }
    ftr_yaml_file_free(file);
}

void ftr_yaml_file_free(struct ftr_yaml_file *file)
{
    ftr_text_free(&file->pending);
    free(file->paths.by_site);
    file->paths = (struct ftr_shown_paths){0};
}

void ftr_yaml_file_abandon(struct ftr_yaml_file *file, struct ftr_reader *reader, const char *why)
{
    add_dropped(file, reader, "damaged", why);
    flush(file);
    file->failed = true;
}

bool ftr_yaml_file_is_stale(const struct ftr_yaml_file *file, const struct ftr_reader *reader)
{
    return file->progress.bytes && file->progress.bytes < REWRITE_LIMIT &&
           file->progress.facts != ftr_reader_fact_records(reader);
}
