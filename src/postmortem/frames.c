#include "postmortem/frames.h"

#include "base/find.h"
#include "read/render/users_frame.h"
#include "read/symbols/file_names.h"
#include <stdlib.h>

enum {
    MAX_LINES = 14,
    MAX_NAME = 120,
    MAX_PHRASE = 400,
    LIBRARY_RUN = 3, /* fewer frames are not worth leaving out */
};

struct row {
    const struct ftr_location *location;
    const struct ftr_line *line; /* NULL if nothing is known */
    size_t number, repeats;
    bool inlined;
};

struct rows {
    struct row *rows;
    size_t count, capacity;
};

void ftr_postmortem_shorten(struct ftr_text *out, size_t start, size_t limit)
{
    if (out->size - start <= limit)
        return;
    out->size = start + limit;
    while (out->size > start && (out->data[out->size] & 0xc0) == 0x80)
        out->size--;
    ftr_text_put(out, "...");
}

static void add_text(struct ftr_text *out, const char *string)
{
    size_t start = out->size;
    ftr_text_printable(out, string, strlen(string));
    ftr_postmortem_shorten(out, start, MAX_NAME);
}

/* Recursion becomes one row, and the C library's frames above main() none. */
static struct rows rows_of(struct ftr_reader *reader, struct ftr_value backtrace)
{
    struct rows rows = {0};
    size_t number = 0, last_count = 0;
    uint64_t last_word = 0;
    FTR_EACH (code, backtrace) {
        if (rows.count && code.word == last_word) {
            rows.rows[rows.count - 1].repeats++;
            number += last_count;
            continue;
        }
        const struct ftr_location *location = ftr_reader_locate(reader, code.word);
        last_word = code.word;
        last_count = location->line_count ? location->line_count : 1;
        FTR_RESERVE(rows.rows, rows.capacity, rows.count + last_count);
        const struct ftr_line *line = NULL;
        for (size_t i = 0; i < last_count; i++) {
            line = location->line_count ? &location->lines[i] : NULL;
            rows.rows[rows.count++] = (struct row){location, line, number++, 0, i + 1 < last_count};
        }
        if (line && line->function && strcmp(line->function, "main") == 0)
            break;
    }
    return rows;
}

static bool is_in_library(const struct row *row)
{
    return row->location->module && strstr(basename(row->location->module->path), ".so");
}

static void add_position(struct ftr_text *out, struct ftr_source_frame frame)
{
    char *position = ftr_position_name(frame.location, frame.line);
    add_text(out, position);
    free(position);
}

/* Only the first nameless frame of a module gives its build id. */
static bool needs_build_id(const struct rows *rows, const struct row *row)
{
    const struct ftr_module *module = row->location->module;
    if (!module || !module->build_id[0] || row->line)
        return false;
    for (const struct row *earlier = rows->rows; earlier < row; earlier++)
        if (earlier->location->module == module && !earlier->line)
            return false;
    return true;
}

static void add_row(struct ftr_text *out, const struct rows *rows, const struct row *row)
{
    ftr_text_printf(out, "  #%zu ", row->number);
    if (row->line && row->line->function) {
        add_text(out, row->line->function);
        ftr_text_put(out, " at ");
    }
    add_position(out, (struct ftr_source_frame){
                          row->location, row->line && row->line->file ? row->line : NULL, NULL});
    if (row->inlined)
        ftr_text_put(out, " (inlined)");
    if (needs_build_id(rows, row)) {
        ftr_text_put(out, " (build id ");
        add_text(out, row->location->module->build_id);
        ftr_text_put(out, ")");
    }
    if (row->repeats)
        ftr_text_printf(out, ", and %zu more times", row->repeats);
    ftr_text_put(out, "\n");
}

static size_t library_run(const struct rows *rows, size_t from)
{
    size_t end = from;
    while (end < rows->count && is_in_library(&rows->rows[end]))
        end++;
    return end - from;
}

void ftr_postmortem_frames(struct ftr_text *out, struct ftr_reader *reader,
                           struct ftr_value backtrace)
{
    struct rows rows = rows_of(reader, backtrace);
    size_t at = 0;
    for (size_t lines = 0; at < rows.count && lines < MAX_LINES; lines++) {
        /* Leave out of a library's frames just enough to reach the program's. */
        size_t run = library_run(&rows, at);
        if (lines == MAX_LINES / 2 - 1 && rows.count > MAX_LINES && run >= LIBRARY_RUN &&
            at + run < rows.count) {
            ftr_text_printf(out, "  ... %zu frames in libraries\n", run - 1);
            at += run - 1;
        } else {
            add_row(out, &rows, &rows.rows[at++]);
        }
    }
    if (at < rows.count)
        ftr_text_printf(out, "  ... and %zu more in the trace\n", rows.count - at);
    free(rows.rows);
}

/* Every abort() ends in the C library, so a frame there does not tell one failure from another. */
static bool is_in_c_library(const struct ftr_location *location)
{
    static const char *const names[] = {"libc.so*", "libpthread.so*", "libstdc++.so*",
                                        "libgcc_s.so*", NULL};
    return !location->module || ftr_matches_any(basename(location->module->path), names);
}

static void add_phrase(struct ftr_text *out, const struct ftr_frames *frames)
{
    struct ftr_text phrase = {0};
    ftr_frames_phrase(&phrase, frames, 0);
    size_t start = out->size;
    ftr_text_printable(out, phrase.data, phrase.size);
    ftr_postmortem_shorten(out, start, MAX_PHRASE);
    ftr_text_free(&phrase);
}

void ftr_postmortem_place(struct ftr_text *out, struct ftr_reader *reader,
                          struct ftr_value backtrace)
{
    struct ftr_frames frames = ftr_frames_of_backtrace(reader, backtrace), rest = frames;
    for (; rest.count && is_in_c_library(rest.all->location); rest.count--)
        rest.all++;
    if (rest.count)
        add_phrase(out, &rest);
    else
        ftr_text_put(out, " at an unknown place");
    ftr_frames_free(&frames);
}

void ftr_postmortem_site(struct ftr_text *out, struct ftr_reader *reader, uint64_t site)
{
    struct ftr_frames frames = ftr_frames_of_site(reader, site);
    const char *at = ftr_reader_site(reader, site);
    if (ftr_users_frame(&frames).frame.location) {
        add_phrase(out, &frames);
    } else if (at) {
        ftr_text_put(out, " at ");
        add_text(out, at);
    }
    ftr_frames_free(&frames);
}
