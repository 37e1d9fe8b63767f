/* A thread is stalled while its outermost call does not return, or while it makes nothing but
 * fruitless polls and queries, with no work between them. Rounds read the threads' states without
 * any lock, so each value may be a moment old. */
#include "live/watch.h"

#include "base/table.h"
#include "live/read_back.h"
#include "live/watch_busy.h"
#include "live/watch_others.h"
#include "live/watch_polling.h"
#include "record/crash/report.h"
#include "record/crash/reporter.h"
#include "record/journal/journal.h"
#include "record/python/exception.h"
#include "record/runtime/clock.h"
#include "record/runtime/message.h"
#include "record/runtime/settings.h"
#include "record/samples/sample.h"
#include <stdlib.h>
#include <string.h>

enum {
    WAITING_SECONDS = 1,
    MAX_PRINTED = 4,         /* reports in one round */
    SAMPLING_NS = 100000000, /* after which a round takes no further sample */
};

static const double BRIEF_SECONDS = 0.2;

struct stall {
    const struct ftr_site *site; /* NULL if there is no stall */
    uint64_t id;
    double seconds;
    bool polling;
};

struct watched {
    const struct ftr_thread *thread;
    uint64_t fruitful; /* of its outermost calls, when the stall began */
    int number;
    bool reported_waiting, reported_hang;
    struct ftr_polling polling;
    struct ftr_busy busy;

    /* Of this round. */
    struct stall stall;
    bool in_library, waiting_due, hang_due;
    struct ftr_item *call;
    UT_hash_handle hh;
};

static struct watched *table;

static double seconds_since(uint64_t ticks)
{
    return (double)(int64_t)(ftr_ticks() - ticks) * (double)ftr_journal_header()->tick_ns / 0x1p32 /
           1e9;
}

FTR_PEEKS static struct stall blocked_call(const struct ftr_thread *thread)
{
    const struct ftr_frame *frame = &thread->frames[1];
    uint64_t entered = FTR_PEEK(frame->entered);
    if (FTR_PEEK(thread->top) == thread->frames)
        return (struct stall){0};
    bool hidden = FTR_PEEK(frame->state) == FTR_FRAME_HIDDEN;
    struct stall stall = {.site = FTR_PEEK(frame->site),
                          .id = hidden ? FTR_PEEK(frame->id) : FTR_PEEK(frame->shown_id),
                          .seconds = seconds_since(entered)};
    bool same = FTR_PEEK(thread->top) != thread->frames && FTR_PEEK(frame->entered) == entered;
    return same ? stall : (struct stall){0};
}

static struct watched *watched_of(const struct ftr_thread *thread)
{
    struct watched *watched;
    HASH_FIND_PTR(table, &thread, watched);
    if (!watched) {
        watched = ftr_alloc(1, sizeof *watched);
        watched->thread = thread;
        watched->number = -1;
        HASH_ADD_PTR(table, thread, watched);
    }
    return watched;
}

/* True if an event is due for the thread. */
FTR_PEEKS static bool examine(struct watched *watched)
{
    const struct ftr_thread *thread = watched->thread;
    const struct ftr_frame *frame = &thread->frames[1];
    uint64_t fruitful = FTR_PEEK(frame->fruitful);
    int number = FTR_PEEK(thread->number);
    if (fruitful != watched->fruitful || number != watched->number) {
        watched->fruitful = fruitful;
        watched->number = number;
        watched->reported_waiting = watched->reported_hang = false;
        ftr_polling_reset(&watched->polling, thread);
        ftr_busy_reset(&watched->busy);
    }
    struct stall stall = blocked_call(thread);
    double polled = ftr_polling_seconds(&watched->polling, thread);
    if (polled > stall.seconds)
        stall = (struct stall){FTR_PEEK(frame->poll_site), FTR_PEEK(frame->poll_id), polled, true};
    watched->in_library = stall.site != NULL;
    /* A loop that works may be caught in a query or a poll. */
    if (stall.site && stall.seconds >= BRIEF_SECONDS)
        ftr_busy_reset(&watched->busy);
    if (!stall.site || FTR_PEEK(frame->fruitful) != fruitful)
        return false;

    watched->stall = stall;
    watched->waiting_due = !watched->reported_waiting && stall.seconds >= WAITING_SECONDS;
    watched->hang_due =
        !watched->reported_hang && ftr_settings.hang > 0 && stall.seconds >= ftr_settings.hang;
    return watched->waiting_due || watched->hang_due;
}

/* Finds each stalled call in the journal. A loop's polls get new ids with each chunk, so the latest
 * is found by its site. */
static void find_calls(struct ftr_reader *reader)
{
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
        if (item->event || item->in || !(item->unfinished || item->fruitless))
            continue;
        for (struct watched *watched = table; watched; watched = watched->hh.next) {
            const struct stall *stall = &watched->stall;
            if ((watched->waiting_due || watched->hang_due) && item->thread == watched->number &&
                item->site == stall->site->number &&
                (stall->polling || item->unfinished || item->id == stall->id)) {
                free(watched->call);
                watched->call = ftr_item_copy(item);
            }
        }
    }
}

FTR_PEEKS static bool is_in_library(pid_t tid)
{
    for (const struct watched *watched = table; watched; watched = watched->hh.next)
        if (watched->in_library && FTR_PEEK(watched->thread->tid) == tid)
            return true;
    return false;
}

FTR_PEEKS static struct ftr_event begin(struct ftr_thread *own, const char *name,
                                        const struct watched *watched)
{
    const struct stall *stall = &watched->stall;
    struct ftr_event event = ftr_event_begin(own, name);
    if (watched->call) {
        ftr_live_put_call(own, watched->call);
    } else { /* the call is filtered, or the log is paused */
        ftr_put_key_word(own, "id", FTR_TYPE(UINT), stall->id);
        ftr_put_key_int(own, "thread", watched->number);
        ftr_put_key_name(own, "function", stall->site->function->name);
        if (stall->site->number)
            ftr_put_key_word(own, "at", FTR_TYPE(SITE), stall->site->number);
    }
    ftr_put_key_word(own, "polling", FTR_TYPE(BOOL), stall->polling);
    double seconds = (double)(int64_t)(stall->seconds * 10) / 10;
    uint64_t word;
    memcpy(&word, &seconds, sizeof word);
    ftr_put_key_word(own, "seconds", FTR_TYPE(REAL), word);
    ftr_put_key_int(own, "busy_threads", ftr_busy_threads(is_in_library));
    pid_t tid = FTR_PEEK(watched->thread->tid);
    if (tid > 0)
        ftr_python_put_handling(own, tid);
    return event;
}

static bool passes_through(const struct ftr_backtrace *trace, const struct ftr_site *site)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->frames[i].code == site->caller)
            return true;
    return false;
}

/* A thread that yields its core in a loop may never be caught in its own code. The path of its call
 * then stands in for a sample. */
FTR_PEEKS static void put_backtrace(struct ftr_thread *own, const struct watched *watched,
                                    struct ftr_reader *reader)
{
    const struct ftr_site *site = watched->stall.site;
    struct ftr_sample sample;
    bool taken = ftr_sample_take(&sample, FTR_PEEK(watched->thread->tid));
    if (taken &&
        (passes_through(&sample.trace, site) || (watched->stall.polling && !sample.trace.cut))) {
        ftr_sample_put(own, &sample);
    } else if (reader && site->number) {
        struct ftr_call_path path = ftr_reader_site_path(reader, site->number);
        ftr_put_key(own, "backtrace");
        ftr_put_array(own, FTR_TYPE(CODE), path.count);
        for (size_t i = 0; i < path.count; i++)
            ftr_put_element(own, path.codes[i]);
        if (path.cut)
            ftr_put_key_word(own, "backtrace_cut", FTR_TYPE(BOOL), true);
    } else {
        sample.trace =
            (struct ftr_backtrace){.count = 1, .cut = true, .frames = {{.code = site->caller}}};
        ftr_sample_put(own, &sample);
    }
}

static void report_hang(struct ftr_thread *own, const struct watched *watched,
                        struct ftr_reader *reader, bool print)
{
    struct ftr_event event = begin(own, "hang", watched);
    put_backtrace(own, watched, reader);
    ftr_put_activity(own);
    ftr_event_end(own, event);
    ftr_journal_heartbeat(false);
    if (print && !ftr_reporter_run("hang", -1, false))
        ftr_print_message("hang: thread %d has waited %.0f s in %s", watched->number,
                          watched->stall.seconds, watched->stall.site->function->name);
}

FTR_PEEKS static void report_stalls(struct ftr_thread *own)
{
    struct ftr_reader *reader = ftr_live_open_reader(FTR_READ_TAIL);
    if (reader)
        find_calls(reader);
    unsigned hangs = 0;
    for (struct watched *watched = table; watched; watched = watched->hh.next) {
        if (watched->waiting_due)
            ftr_event_end(own, begin(own, "waiting", watched));
        /* Each report takes a while, in which a later thread may have moved on. */
        if (watched->hang_due && ftr_process_is_traced() &&
            FTR_PEEK(watched->thread->frames[1].fruitful) == watched->fruitful)
            report_hang(own, watched, reader, hangs++ < MAX_PRINTED);
        watched->reported_waiting |= watched->waiting_due;
        watched->reported_hang |= watched->hang_due;
        watched->waiting_due = watched->hang_due = false;
        free(watched->call);
        watched->call = NULL;
    }
    if (reader)
        ftr_reader_close(reader);
}

/* Takes the threads in turn, so that one which cannot be sampled holds up no other for good. */
static void sample_threads(struct ftr_thread *own)
{
    static struct watched *next;
    uint64_t end = ftr_monotonic_ns() + SAMPLING_NS;
    for (unsigned left = HASH_COUNT(table); left && ftr_monotonic_ns() < end; left--) {
        struct watched *watched = next ? next : table;
        next = watched->hh.next;
        ftr_busy_look(&watched->busy, watched->thread, own);
    }
}

FTR_PEEKS void ftr_watch_round(struct ftr_thread *own)
{
    bool due = false;
    for (const struct ftr_thread *thread = ftr_threads(); thread; thread = thread->next)
        if (FTR_PEEK(thread->tid) > 0)
            due |= examine(watched_of(thread));
    if (due)
        report_stalls(own);
    sample_threads(own);
}
