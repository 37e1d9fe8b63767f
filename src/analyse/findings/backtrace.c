#include "analyse/findings/backtrace.h"

#include "analyse/findings/phrases.h"
#include "analyse/roles/shape.h"
#include "base/settings/options.h"
#include "read/render/users_frame.h"
#include <fnmatch.h>

enum {
    MAX_FRAMES = 8,
    LONG_NAME = 80,
};

static const char *phrase_frame(struct ftr_source_frame frame)
{
    struct ftr_text text = {0};
    ftr_source_frame_position(&text, frame);
    const char *phrase = ftr_phrase("%s", ftr_text_string(&text));
    ftr_text_free(&text);
    return phrase;
}

static const struct ftr_location *next_frame(const struct ftr_item *event, struct ftr_value *frames)
{
    uint64_t words[FTR_MAX_WORDS];
    return ftr_value_next_words(frames, words) ? ftr_reader_locate(event->reader, words[0]) : NULL;
}

static struct ftr_source_frame users_frame(const struct ftr_item *event)
{
    return ftr_users_frame_of_backtrace(event->reader, ftr_value_get(event->body, "backtrace"))
        .frame;
}

const char *ftr_backtrace_site(const struct ftr_item *event)
{
    struct ftr_source_frame frame = users_frame(event);
    return frame.location ? phrase_frame(frame) : NULL;
}

const char *ftr_backtrace_line(const struct ftr_item *event)
{
    struct ftr_source_frame frame = users_frame(event);
    return frame.location && ftr_source_frame_owner(frame) == FTR_OWN_LINE ? phrase_frame(frame)
                                                                           : NULL;
}

static struct ftr_place place_of(const struct ftr_item *event)
{
    return ftr_place_of_backtrace(event->reader, ftr_value_get(event->body, "backtrace"));
}

uint64_t ftr_backtrace_key(const struct ftr_item *event)
{
    struct ftr_place place = place_of(event);
    ftr_place_clear(&place);
    return place.path_key;
}

const char *ftr_finding_backtrace(struct ftr_finding *finding, const struct ftr_task *task,
                                  const struct ftr_item *event)
{
    struct ftr_place place = place_of(event);
    ftr_finding_place(finding, task, &place, 0);
    const char *where = place.own.count ? ftr_phrase_frames(&place.frames, 0) : "";
    ftr_place_clear(&place);
    return where;
}

const char *ftr_backtrace_caller(struct ftr_finding *finding, const struct ftr_task *task,
                                 const struct ftr_item *event, uint64_t site)
{
    bool stands_in = ftr_users_frame(&ftr_place_of(task, site)->frames).owner != FTR_OWN_LINE &&
                     ftr_backtrace_line(event);
    const char *where = stands_in ? ftr_finding_backtrace(finding, task, event) : NULL;
    ftr_finding_site(finding, task, site);
    return where ? where : ftr_phrase_where(task, site);
}

static bool is_in_module(const struct ftr_location *frame, const char *pattern)
{
    return frame && frame->module && fnmatch(pattern, basename(frame->module->path), 0) == 0;
}

static const char *function_of(const struct ftr_location *frame)
{
    const char *name = frame->line_count ? frame->lines[frame->line_count - 1].function : NULL;
    return name ? name : "";
}

bool ftr_backtrace_begins_in_mpif_binding(const struct ftr_item *event)
{
    struct ftr_value frames = ftr_value_get(event->body, "backtrace");
    const struct ftr_location *frame = next_frame(event, &frames);
    /* Open MPI's mpi_f08 calls this binding from a library of its own. MPICH has both in one. */
    if (is_in_module(frame, "libmpi*mpifh*"))
        return !is_in_module(next_frame(event, &frames), "libmpi*f08*");
    return is_in_module(frame, "libmpi*fort*") && !strstr(function_of(frame), "f08");
}

bool ftr_backtrace_passes_program(const struct ftr_item *event)
{
    struct ftr_value frames = ftr_value_get(event->body, "backtrace");
    size_t count = 0;
    for (const struct ftr_location *frame; (frame = next_frame(event, &frames));)
        count += !ftr_location_is_runtime(frame);
    return count > 1; /* the program's entry point is always there */
}

bool ftr_backtrace_is_in_exit(const struct ftr_item *event)
{
    struct ftr_value frames = ftr_value_get(event->body, "backtrace");
    bool in_program = false;
    for (const struct ftr_location *frame; (frame = next_frame(event, &frames));) {
        if (!ftr_location_is_runtime(frame))
            in_program = true;
        else if (in_program && ftr_is_word(function_of(frame), "exit __GI_exit"))
            return true;
    }
    return false;
}

const char *ftr_backtrace_abort_reason(const struct ftr_item *event)
{
    if (!ftr_value_is(ftr_value_get(event->body, "signal"), "SIGABRT") ||
        ftr_key_word(event->body, "sender") != FTR_ABSENT)
        return NULL;
    struct ftr_value frames = ftr_value_get(event->body, "backtrace");
    for (const struct ftr_location *frame;
         (frame = next_frame(event, &frames)) && ftr_location_is_runtime(frame);) {
        if (ftr_is_word(function_of(frame), "__cxa_throw __cxa_rethrow"))
            return "nothing caught a C++ exception";
        if (strstr(function_of(frame), "__assert_fail")) {
            /* An assertion inside MPI must not be put down to the program's line. */
            while ((frame = next_frame(event, &frames)) && is_in_module(frame, "libc[.-]*"))
                continue;
            return frame && frame == users_frame(event).location ? "an assertion failed" : NULL;
        }
    }
    return NULL;
}

static const char *phrase_function(const char *name)
{
    if (!name || strlen(name) <= LONG_NAME)
        return ftr_phrase_text(name);
    struct ftr_text text = {0};
    ftr_function_shorten(&text, name);
    const char *phrase = ftr_phrase_text(ftr_text_string(&text));
    ftr_text_free(&text);
    return phrase;
}

void ftr_backtrace_tell(struct ftr_finding *finding, const struct ftr_item *event)
{
    struct ftr_value frames = ftr_value_get(event->body, "backtrace");
    const struct ftr_location *frame, *users = users_frame(event).location;
    bool in_program = false, skipped = false;
    finding->shows_backtrace = users;
    /* The inside of exit(), or of the abort() that follows a C++ exception, tells nothing. */
    bool is_thrown = ftr_item_is_event(event, "exception") &&
                     !ftr_value_is(ftr_value_get(event->body, "language"), "python");
    unsigned leading = ftr_item_is_event(event, "end") || (is_thrown && users) ? 0 : 2;
    for (unsigned shown = 0; shown < MAX_FRAMES && (frame = next_frame(event, &frames));) {
        if (in_program && fnmatch("__libc_start_*", function_of(frame), 0) == 0)
            return;
        in_program |= frame == users;
        if (!in_program && shown >= leading) {
            if (shown && !skipped)
                ftr_finding_line(finding, "  ...");
            skipped = true;
            continue;
        }
        size_t index = 0;
        do {
            const char *name = index < frame->line_count ? frame->lines[index].function : NULL;
            ftr_finding_line(finding, "  %s %s%s%s", shown++ ? "from" : "at  ",
                             ftr_phrase_text(phrase_frame(ftr_source_frame_at(frame, index))),
                             name ? " in " : "", phrase_function(name));
            if (name && strcmp(name, "main") == 0)
                return;
        } while (++index < frame->line_count);
    }
}
