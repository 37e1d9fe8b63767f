#include "analyse/findings/phrases.h"

#include "analyse/roles/shape.h"
#include "analyse/types/datatype.h"
#include "base/settings/options.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    PHRASES = 64,
    MAX_RANGES = 12,
    MAX_TEXT = 400,
};

static const char *keep(char *phrase)
{
    static char *ring[PHRASES];
    static unsigned next;
    free(ring[next % PHRASES]);
    return ring[next++ % PHRASES] = phrase;
}

const char *ftr_phrase(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *phrase = ftr_vformat(format, arguments);
    va_end(arguments);
    return keep(phrase);
}

const char *ftr_phrase_text(const char *text)
{
    struct ftr_text out = {0};
    size_t size = text ? strnlen(text, MAX_TEXT + 1) : 0;
    ftr_text_printable(&out, text, size > MAX_TEXT ? MAX_TEXT : size);
    ftr_text_put(&out, size > MAX_TEXT ? "..." : "");
    return keep((char *)ftr_text_string(&out));
}

const char *ftr_phrase_host(const struct ftr_task *task)
{
    return ftr_phrase_text(ftr_reader_process(task->reader)->host);
}

const char *ftr_phrase_task(const struct ftr_task *task)
{
    if (task->rank < 0)
        return ftr_phrase("process %d on %s", ftr_reader_process(task->reader)->pid,
                          ftr_phrase_host(task));
    if (task->world)
        return ftr_phrase("rank %d of world %d", task->rank, task->world);
    return ftr_phrase("rank %d", task->rank);
}

static int ascending(const void *left, const void *right)
{
    return (*(const int *)left > *(const int *)right) - (*(const int *)left < *(const int *)right);
}

size_t ftr_ranks_sort(int *ranks, size_t count)
{
    size_t kept = 0;
    if (count)
        qsort(ranks, count, sizeof(*ranks), ascending);
    for (size_t index = 0; index < count; index++)
        if (!kept || ranks[index] != ranks[kept - 1])
            ranks[kept++] = ranks[index];
    return kept;
}

const char *ftr_phrase_ranks(int *ranks, size_t count)
{
    struct ftr_ranks set = {0};
    if (count)
        qsort(ranks, count, sizeof(*ranks), ascending);
    for (size_t index = 0; index < count; index++)
        if (ranks[index] >= 0)
            ftr_ranks_add(&set, ranks[index], ranks[index]);

    struct ftr_text out = {0};
    uint64_t size = ftr_ranks_size(&set);
    if (size == 0) {
        ftr_text_put(&out, "processes with no rank");
    } else if (size == 2) {
        ftr_text_printf(&out, "ranks %d and %d", set.ranges[0].first, ranks[count - 1]);
    } else {
        ftr_text_put(&out, size == 1 ? "rank " : "ranks ");
        ftr_ranks_print(&out, &set, MAX_RANGES);
    }
    ftr_ranks_free(&set);
    return keep((char *)ftr_text_string(&out));
}

const char *ftr_phrase_duration(int64_t ns)
{
    double seconds = ns < 0 ? 0 : (double)ns / 1e9;
    if (seconds >= 7200)
        return ftr_phrase("%.1f h", seconds / 3600);
    if (seconds >= 300)
        return ftr_phrase("%.0f min", seconds / 60);
    if (seconds >= 1)
        return ftr_phrase("%.*f s", seconds < 10, seconds);
    return seconds >= 1e-3 ? ftr_phrase("%.0f ms", seconds * 1e3) : "under 1 ms";
}

const char *ftr_phrase_count(uint64_t count, const char *noun)
{
    return ftr_phrase("%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *ftr_phrase_value(struct ftr_value value)
{
    char *text = ftr_value_text(value);
    if (text)
        return ftr_phrase_text(keep(text));
    if (value.tag != FTR_VALUE_WORD)
        return "unknown";
    if (value.type->class == FTR_CLASS_HEX)
        return ftr_phrase("0x%" PRIx64, value.word);
    if (value.type->class == FTR_CLASS_VERSION)
        return ftr_phrase("%" PRIu64 ".%" PRIu64, value.word >> 16, value.word & 0xffff);
    bool is_handle = value.type->class == FTR_CLASS_HANDLE;
    return ftr_phrase("%s%" PRId64, is_handle ? ftr_phrase_text(value.type->name) : "",
                      (int64_t)value.word);
}

const char *ftr_phrase_key(const struct ftr_item *event, const char *key)
{
    return ftr_phrase_value(ftr_value_get(event->body, key));
}

const char *ftr_phrase_comm(const struct ftr_comm *comm)
{
    return comm->named ? ftr_phrase("\"%s\"", ftr_phrase_text(comm->name))
                       : ftr_phrase_text(comm->name);
}

static const char *keep_printable(struct ftr_text *text)
{
    return ftr_phrase_text(keep((char *)ftr_text_string(text)));
}

const char *ftr_phrase_site(const struct ftr_task *task, uint64_t site)
{
    const struct ftr_place *place = ftr_place_of(task, site);
    if (!place->own.count)
        return place->at ? ftr_phrase_text(place->at) : "an unknown line";
    struct ftr_text out = {0};
    ftr_source_frame_name(&out, place->own.all[0]);
    struct ftr_source_frame call = ftr_users_frame(&place->frames).library_call;
    if (call.location) {
        ftr_text_put(&out, " (through ");
        ftr_library_call_name(&out, call);
    }
    size_t callers = ftr_places_callers(task->places, task->index, site);
    for (size_t index = 1; index <= callers; index++) {
        ftr_text_put(&out, index > 1 || call.location ? ", called from " : " (called from ");
        ftr_source_frame_describe(&out, place->own.all[index]);
    }
    ftr_text_put(&out, callers || call.location ? ")" : "");
    return keep_printable(&out);
}

const char *ftr_phrase_frames(const struct ftr_frames *frames, size_t callers)
{
    struct ftr_text out = {0};
    ftr_frames_phrase(&out, frames, callers);
    return keep_printable(&out);
}

/* The outermost function of a library, such as one that an extension runs to clean up. */
static const char *phrase_library_at_exit(const struct ftr_frames *frames)
{
    for (size_t index = frames->count; index--;)
        if (frames->all[index].function &&
            ftr_source_frame_owner(frames->all[index]) != FTR_RUNTIME) {
            struct ftr_text out = {0};
            ftr_library_call_name(&out, frames->all[index]);
            return ftr_phrase(", in %s,", keep_printable(&out));
        }
    return "";
}

const char *ftr_phrase_where(const struct ftr_task *task, uint64_t site)
{
    const struct ftr_place *place = ftr_place_of(task, site);
    if (ftr_frames_are_pythons_exit(&place->frames))
        return ftr_phrase("%s at Python's exit", phrase_library_at_exit(&place->frames));
    if (!place->own.count)
        return ftr_phrase(" at %s", ftr_phrase_site(task, site));
    return ftr_phrase_frames(&place->frames, ftr_places_callers(task->places, task->index, site));
}

const char *ftr_phrase_call(const struct ftr_task *task, const struct ftr_call_info *call)
{
    if (!call->function)
        return "a call that is no longer in the trace";
    return ftr_phrase("%s%s", ftr_phrase_text(call->function->name),
                      ftr_phrase_where(task, call->site));
}

const char *ftr_phrase_op(const struct ftr_op *op)
{
    const char *start = ftr_phrase_call(op->task, &op->start);
    if (!op->maker || op->made_at == op->start.site)
        return start;
    const struct ftr_call_info making = {.function = op->maker, .site = op->made_at};
    return ftr_phrase("%s, by %s", ftr_phrase_call(op->task, &making), start);
}

const char *ftr_phrase_member(const struct ftr_comm *comm, int member)
{
    if (member == FTR_ANY)
        return "any rank";
    if (member < 0 || comm->ranks[member] < 0)
        return "a process of another world";
    if (comm->worlds && comm->worlds[member])
        return ftr_phrase("rank %d of world %d", comm->ranks[member], comm->worlds[member]);
    return ftr_phrase("rank %d", comm->ranks[member]);
}

const char *ftr_phrase_tag(int tag)
{
    return tag == FTR_ANY ? "any tag" : ftr_phrase("tag %d", tag);
}

const char *ftr_phrase_payload(const struct ftr_payload *payload)
{
    const struct ftr_datatype *type = payload->type;
    if (payload->bytes < 0)
        return "an unknown amount";
    const char *bytes = ftr_phrase_count((uint64_t)payload->bytes, "byte");
    if (!type || !type->predefined || type->run_count != 1 || type->runs[0].count != 1 ||
        type->size <= 1)
        return bytes;
    return ftr_phrase("%s (%" PRId64 " %s)", bytes, payload->bytes / type->size,
                      ftr_phrase_text(type->runs[0].basic));
}
