#include "postmortem/sentences.h"

#include "postmortem/frames.h"
#include "read/render/render.h"
#include "read/render/users_frame.h"
#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_ARGUMENTS = 160,
    MAX_VALUE = 300,
    MAX_MESSAGE_LINES = 5,
    MAX_IN_PROGRESS = 6,
    MAX_PENDING = 4,
    LAST_CALLS = 4,
};

static struct ftr_value key_of(const struct ftr_journal_tail *tail, const char *key)
{
    return ftr_value_get(tail->event->body, key);
}

static bool is_polling(const struct ftr_journal_tail *tail)
{
    return ftr_value_int(key_of(tail, "polling"), false);
}

/* Adds the value between two strings, or nothing if it is null. */
static bool add_value(struct ftr_text *out, const struct ftr_journal_tail *tail, const char *before,
                      struct ftr_value value, const char *after)
{
    if (value.tag == FTR_VALUE_NULL)
        return false;
    ftr_text_put(out, before);
    size_t start = out->size;
    ftr_render_plain(out, tail->reader, value);
    ftr_postmortem_shorten(out, start, MAX_VALUE);
    ftr_text_put(out, after);
    return true;
}

static bool add_key(struct ftr_text *out, const struct ftr_journal_tail *tail, const char *before,
                    const char *key, const char *after)
{
    return add_value(out, tail, before, key_of(tail, key), after);
}

static void add_site(struct ftr_text *out, const struct ftr_journal_tail *tail,
                     struct ftr_value site)
{
    if (site.tag == FTR_VALUE_WORD)
        ftr_postmortem_site(out, tail->reader, site.word);
}

static void add_crash(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    add_key(out, tail, "crash: ", "signal", "");
    if (!add_key(out, tail, " (", "cause", ")") &&
        !add_key(out, tail, " (sent by pid ", "sender", ")") &&
        key_of(tail, "address").tag != FTR_VALUE_NULL)
        add_key(out, tail, " (", "code", ")");
    ftr_postmortem_place(out, tail->reader, key_of(tail, "backtrace"));
    add_key(out, tail, ", address ", "address", "");
}

static void add_error(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    if (add_key(out, tail, "error: ", "class", ""))
        add_key(out, tail, " in ", "function", "");
    else if (add_key(out, tail, "abort: ", "function", ""))
        add_key(out, tail, " with code ", "code", "");
    else
        ftr_text_put(out, "error");
    struct ftr_value backtrace = key_of(tail, "backtrace");
    if (ftr_users_frame_of_backtrace(tail->reader, backtrace).owner == FTR_OWN_LINE)
        ftr_postmortem_place(out, tail->reader, backtrace);
    else
        add_site(out, tail, key_of(tail, "at"));
}

static void add_hang(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    add_key(out, tail, is_polling(tail) ? "hang: polling " : "hang: blocked in ", "function", "");
    add_site(out, tail, key_of(tail, "at"));
    add_key(out, tail, " for ", "seconds", " s");
}

static int thread_of(const struct ftr_journal_tail *tail)
{
    return (int)ftr_value_int(key_of(tail, "thread"), tail->event->thread);
}

void ftr_postmortem_headline(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    if (ftr_item_is_event(tail->event, "crash"))
        add_crash(out, tail);
    else if (ftr_item_is_event(tail->event, "hang"))
        add_hang(out, tail);
    else
        add_error(out, tail);
    const struct ftr_process *process = ftr_reader_process(tail->reader);
    ftr_text_put(out, ", on ");
    ftr_text_printable(out, process->host, strlen(process->host));
    ftr_text_printf(out, ", pid %d", process->pid);
    if (thread_of(tail) >= 0)
        ftr_text_printf(out, ", thread %d", thread_of(tail));
    else
        add_key(out, tail, ", tid ", "tid", "");
    ftr_text_put(out, "\n");
}

static const struct ftr_item *find_call(const struct ftr_journal_tail *tail, struct ftr_value id)
{
    for (size_t i = tail->call_count; id.tag != FTR_VALUE_NULL && i--;)
        if (tail->calls[i]->id == id.word)
            return tail->calls[i];
    return NULL;
}

static void add_name(struct ftr_text *out, const char *name)
{
    if (name)
        ftr_text_printable(out, name, strlen(name));
}

static void add_call(struct ftr_text *out, const struct ftr_item *call, bool with_arguments)
{
    add_name(out, call->function->name);
    if (with_arguments) {
        struct ftr_text map = {0};
        ftr_render_args(&(struct ftr_emitter){.out = &map}, call);
        const char *open = strchr(ftr_text_string(&map), '{'), *close = strrchr(map.data, '}');
        ftr_text_put(out, "(");
        size_t start = out->size;
        if (open && close)
            ftr_text_add(out, open + 1, (size_t)(close - open - 1));
        ftr_postmortem_shorten(out, start, MAX_ARGUMENTS);
        ftr_text_put(out, ")");
        ftr_text_free(&map);
    }
    ftr_postmortem_site(out, call->reader, call->site);
    if (call->repeat > 1)
        ftr_text_printf(out, " (%" PRIu64 " times)", call->repeat);
}

/* For a call that the journal's tail may no longer hold. */
static void add_call_or_site(struct ftr_text *out, const struct ftr_journal_tail *tail,
                             struct ftr_value id, struct ftr_value site)
{
    const struct ftr_item *call = find_call(tail, id);
    const struct ftr_function *function =
        site.tag == FTR_VALUE_WORD ? ftr_reader_site_function(tail->reader, site.word) : NULL;
    if (call) {
        add_call(out, call, true);
    } else {
        add_name(out, function ? function->name : "an unknown call");
        add_site(out, tail, site);
    }
}

/* MPICH's messages have a line for each of its layers. */
static void add_lines(struct ftr_text *out, struct ftr_value text)
{
    for (size_t count = 0; text.tag == FTR_VALUE_STRING && text.at < text.end; count++) {
        if (count == MAX_MESSAGE_LINES) {
            ftr_text_put(out, "  ... and more in the trace\n");
            break;
        }
        const uint8_t *newline = memchr(text.at, '\n', (size_t)(text.end - text.at));
        ftr_text_put(out, "  ");
        size_t start = out->size;
        ftr_text_printable(out, (const char *)text.at,
                           (size_t)((newline ? newline : text.end) - text.at));
        ftr_postmortem_shorten(out, start, MAX_VALUE);
        ftr_text_put(out, "\n");
        text.at = newline ? newline + 1 : text.end;
    }
}

static void add_exception(struct ftr_text *out, const struct ftr_journal_tail *tail,
                          const char *lead, struct ftr_value exception)
{
    if (!add_value(out, tail, lead, ftr_value_get(exception, "type"), ""))
        return;
    struct ftr_value message = ftr_value_get(exception, "message");
    struct ftr_value backtrace = ftr_value_get(exception, "backtrace");
    if (message.at != message.end)
        add_value(out, tail, ": ", message, "");
    if (ftr_users_frame_of_backtrace(tail->reader, backtrace).frame.location)
        ftr_postmortem_place(out, tail->reader, backtrace);
    ftr_text_put(out, "\n");
}

static void add_message(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    if (tail->exception)
        add_exception(out, tail, "  uncaught exception: ", tail->exception->body);
    else
        add_exception(out, tail, "  while handling ", key_of(tail, "handling"));
    add_lines(out, key_of(tail, "message"));
    if (add_key(out, tail, "  failed: ", "request", " from ")) {
        add_call_or_site(out, tail, key_of(tail, "posted_by"), key_of(tail, "posted_at"));
        ftr_text_put(out, "\n");
    }
    if (is_polling(tail)) {
        ftr_text_put(out, "  polling: ");
        add_call_or_site(out, tail, key_of(tail, "id"), key_of(tail, "at"));
        ftr_text_put(out, "\n");
    }
}

static void add_in_progress(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    size_t count = 0;
    FTR_EACH (call, key_of(tail, "in_progress")) {
        if (count++ >= MAX_IN_PROGRESS)
            continue;
        add_value(out, tail, "  in progress on thread ", ftr_value_get(call, "thread"), ": ");
        add_call_or_site(out, tail, ftr_value_get(call, "id"), ftr_value_get(call, "at"));
        ftr_text_put(out, "\n");
    }
    if (count > MAX_IN_PROGRESS)
        ftr_text_printf(out, "  ... and %zu more calls in progress\n", count - MAX_IN_PROGRESS);
}

static void add_pending(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    int64_t count = 0;
    FTR_EACH (operation, key_of(tail, "pending")) {
        if (count == MAX_PENDING)
            break;
        count++;
        add_value(out, tail, "  pending: ", ftr_value_get(operation, "name"), " from ");
        add_call_or_site(out, tail, ftr_value_get(operation, "made_by"),
                         ftr_value_get(operation, "at"));
        ftr_text_put(out, "\n");
    }
    int64_t more = ftr_value_int(key_of(tail, "pending_count"), 0) - count;
    if (more > 0)
        ftr_text_printf(out, "  ... and %" PRId64 " more pending\n", more);
}

/* Those of the failing thread, or of any if it made none. */
static void add_last_calls(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    const struct ftr_item *last[LAST_CALLS];
    size_t count = 0;
    int thread = thread_of(tail);
    for (size_t i = tail->call_count; i-- && count < LAST_CALLS;) {
        const struct ftr_item *call = tail->calls[i];
        if (!call->unfinished && call->t <= tail->event->t &&
            (thread < 0 || call->thread == thread))
            last[count++] = call;
    }
    if (!count)
        return;
    ftr_text_put(out, "  last calls, newest first: ");
    for (size_t i = 0; i < count; i++) {
        size_t start = out->size;
        add_call(out, last[i], false);
        ftr_postmortem_shorten(out, start, MAX_ARGUMENTS);
        ftr_text_put(out, i + 1 < count ? "; " : "\n");
    }
}

void ftr_postmortem_details(struct ftr_text *out, const struct ftr_journal_tail *tail)
{
    add_message(out, tail);
    ftr_postmortem_frames(out, tail->reader, key_of(tail, "backtrace"));
    add_in_progress(out, tail);
    add_pending(out, tail);
    add_last_calls(out, tail);
    ftr_text_put(out, "  for the whole job: fitrace diagnose ");
    const char *name = strrchr(tail->journal, '/');
    ftr_text_printable(out, tail->journal, name ? (size_t)(name - tail->journal) : 0);
    ftr_text_put(out, "\n");
}
