#include "read/render/frames.h"

#include "base/find.h"
#include "base/hash.h"
#include "read/symbols/file_names.h"
#include <stdlib.h>

enum {
    LONG_NAME = 80
};

struct ftr_source_frame ftr_source_frame_at(const struct ftr_location *location, size_t index)
{
    const struct ftr_line *line = index < location->line_count ? &location->lines[index] : NULL;
    return (struct ftr_source_frame){location, line && line->file ? line : NULL,
                                     line ? line->function : NULL};
}

static void add_code(struct ftr_frames *frames, struct ftr_reader *reader, uint64_t code)
{
    const struct ftr_location *location = ftr_reader_locate(reader, code);
    for (size_t index = 0; !index || index < location->line_count; index++) {
        FTR_RESERVE(frames->all, frames->capacity, frames->count + 1);
        frames->all[frames->count++] = ftr_source_frame_at(location, index);
    }
}

static bool is_named(struct ftr_source_frame frame, const char *name)
{
    return frame.function && strcmp(frame.function, name) == 0;
}

static bool is_in_c_library(struct ftr_source_frame frame)
{
    static const char *const names[] = {"libc.so*", "libc-2.*", "libpthread*", NULL};
    return frame.location->module && ftr_matches_any(basename(frame.location->module->path), names);
}

/* gfortran writes a main() of its own, which has a line of the user's file. */
static bool is_fortran_entry(const struct ftr_frames *frames, size_t index)
{
    static const char *const sources[] = {"*.[fF]", "*.[fF][0-9][0-9]", "*.[fF][oO][rR]", NULL};
    const struct ftr_line *line = frames->all[index].line;
    return index && (line ? ftr_matches_any(line->file, sources)
                          : is_named(frames->all[index - 1], "MAIN__"));
}

static void drop_start(struct ftr_frames *frames)
{
    for (size_t index = frames->count; index--;) {
        struct ftr_source_frame frame = frames->all[index];
        if (is_named(frame, "main") && !frame.location->is_python) {
            frames->count = index + !is_fortran_entry(frames, index);
            frames->cut = false;
            return;
        }
        if (index && frame.function && strncmp(frame.function, "__libc_start_main", 17) == 0) {
            frames->count = index;
            frames->cut = false;
        }
    }
    size_t count = frames->count;
    while (count && is_in_c_library(frames->all[count - 1]))
        count--;
    frames->count = count ? count : frames->count;
}

struct ftr_frames ftr_frames_of_path(struct ftr_reader *reader, struct ftr_call_path path)
{
    struct ftr_frames frames = {.cut = path.cut};
    for (size_t index = 0; index < path.count; index++)
        add_code(&frames, reader, path.codes[index]);
    drop_start(&frames);
    return frames;
}

struct ftr_frames ftr_frames_of_site(struct ftr_reader *reader, uint64_t site)
{
    return ftr_frames_of_path(reader, ftr_reader_site_path(reader, site));
}

struct ftr_frames ftr_frames_of_backtrace(struct ftr_reader *reader, struct ftr_value backtrace)
{
    struct ftr_frames frames = {0};
    FTR_EACH (code, backtrace)
        add_code(&frames, reader, code.word);
    drop_start(&frames);
    return frames;
}

void ftr_frames_free(struct ftr_frames *frames)
{
    free(frames->all);
    *frames = (struct ftr_frames){0};
}

void ftr_function_shorten(struct ftr_text *out, const char *function)
{
    static const char anonymous[] = "(anonymous namespace)::";
    /* The brackets of an operator do not pair, and Python's <module> is no template. */
    if (!strchr(function, '(') || strstr(function, "operator<") || strstr(function, "operator>") ||
        strstr(function, "operator-") || strstr(function, "operator ")) {
        ftr_text_put(out, function);
        return;
    }
    size_t start = out->size, depth = 0;
    for (const char *at = function; *at; at++) {
        if (!depth && strncmp(at, anonymous, sizeof anonymous - 1) == 0) {
            at += sizeof anonymous - 2;
        } else if (!depth && strncmp(at, "operator()", 10) == 0) {
            ftr_text_add(out, at, 10);
            at += 9;
        } else if (*at == '(' || *at == '<') {
            depth++;
        } else if (depth) {
            depth -= *at == ')' || *at == '>';
        } else if (*at != ' ') {
            ftr_text_add(out, at, 1);
        } else if (at == function || at[-1] != ')' || !strchr(at, '(')) {
            if (!strchr(at, '('))
                break;         /* const, or [clone .cold] */
            out->size = start; /* that was the return type */
        } else if (strncmp(at, " const::", 8) == 0) {
            at += 5;
        }
    }
}

void ftr_source_frame_position(struct ftr_text *out, struct ftr_source_frame frame)
{
    char *position = ftr_position_name(frame.location, frame.line);
    ftr_text_put(out, position);
    free(position);
}

void ftr_source_frame_name(struct ftr_text *out, struct ftr_source_frame frame)
{
    if (frame.line || !frame.function)
        ftr_source_frame_position(out, frame);
    else if (strlen(frame.function) > LONG_NAME)
        ftr_function_shorten(out, frame.function);
    else
        ftr_text_put(out, frame.function);
}

void ftr_source_frame_describe(struct ftr_text *out, struct ftr_source_frame frame)
{
    if (frame.line && frame.function) {
        ftr_function_shorten(out, frame.function);
        ftr_text_put(out, " at ");
    }
    ftr_source_frame_name(out, frame);
}

uint64_t ftr_source_frame_key(struct ftr_source_frame frame)
{
    const struct ftr_module *module = frame.location->module;
    const char *name = frame.line ? frame.line->file : module ? basename(module->path) : "";
    return ftr_mix(ftr_hash(1, name, strlen(name)),
                   frame.line ? frame.line->line : frame.location->offset);
}
