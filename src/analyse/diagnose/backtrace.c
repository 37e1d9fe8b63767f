#include "analyse/diagnose/backtrace.h"

#include "analyse/diagnose/words.h"
#include <fnmatch.h>
#include <inttypes.h>

enum {
    MAX_FRAMES = 8
};

static bool is_runtime(const struct ftr_location *location)
{
    static const char *const runtimes[] = {
        "libc.so*",   "libc-*",      "libm.so*",    "libpthread*",  "ld-*",     "linux-vdso*",
        "libstdc++*", "libc++*",     "libgcc_s*",   "libgfortran*", "libgomp*", "lib[at]san*",
        "libmpi*",    "libopen-*",   "mca_*",       "libmca_*",     "libpmix*", "libuc[mpst]*",
        "libfabric*", "lib*-fi.so*", "libfitrace*",
    };
    for (size_t index = 0; location->module && index < FTR_COUNT(runtimes); index++)
        if (fnmatch(runtimes[index], basename(location->module->path), 0) == 0)
            return true;
    return !location->module;
}

/* Their functions are inlined in the program, or frames of its own at -O0. */
static bool is_system_header(const char *file)
{
    return file &&
           (fnmatch("/usr/include/*", file, 0) == 0 || fnmatch("*/include/c++/*", file, 0) == 0 ||
            fnmatch("*rdma/f*.h", file, 0) == 0);
}

static const char *place_of(const struct ftr_location *location, size_t index)
{
    if (index < location->line_count && location->lines[index].file)
        return ftr_say("%s:%u", basename(location->lines[index].file), location->lines[index].line);
    if (!location->module)
        return ftr_say("0x%" PRIx64, location->offset);
    return ftr_say("%s+0x%" PRIx64, basename(location->module->path), location->offset);
}

static const struct ftr_location *next_frame(const struct ftr_item *event, struct ftr_value *frames)
{
    uint64_t words[FTR_MAX_WORDS];
    return ftr_value_next_words(frames, words) ? ftr_reader_locate(event->reader, words[0]) : NULL;
}

const char *ftr_backtrace_site(const struct ftr_item *event)
{
    struct ftr_value frames = ftr_value_get(event->body, "backtrace");
    for (const struct ftr_location *frame; (frame = next_frame(event, &frames));) {
        if (is_runtime(frame))
            continue;
        size_t index = 0;
        while (index < frame->line_count && is_system_header(frame->lines[index].file))
            index++;
        if (!index || index < frame->line_count)
            return place_of(frame, index);
    }
    return NULL;
}

void ftr_backtrace_tell(struct ftr_finding *finding, const struct ftr_item *event)
{
    struct ftr_value frames = ftr_value_get(event->body, "backtrace");
    const struct ftr_location *frame;
    bool in_program = false, skipped = false;
    for (unsigned shown = 0; shown < MAX_FRAMES && (frame = next_frame(event, &frames));) {
        in_program |= !is_runtime(frame);
        if (!in_program && shown >= 2) {
            if (!skipped)
                ftr_finding_line(finding, "  ...");
            skipped = true;
            continue;
        }
        size_t index = 0;
        do {
            const char *name = index < frame->line_count ? frame->lines[index].function : NULL;
            ftr_finding_line(finding, "  %s %s%s%s", shown++ ? "from" : "at  ",
                             ftr_say_text(place_of(frame, index)), name ? " in " : "",
                             ftr_say_text(name));
            if (name && strcmp(name, "main") == 0)
                return;
        } while (++index < frame->line_count);
    }
}
