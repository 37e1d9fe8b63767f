#include "analyse/stacks/whereabouts.h"

#include "analyse/findings/outcome.h"
#include "analyse/roles/shape.h"
#include "analyse/stacks/samples.h"
#include "read/journal/alive.h"
#include <stdio.h>
#include <stdlib.h>

static const int64_t STOPPED_NS = 3 * FTR_LONG_NS;

/* A thread's calls at the top level, queries aside. */
struct thread {
    int number;
    struct ftr_call_info last, inside;
    struct ftr_call_info poll; /* the first of those that it repeats */
    int64_t poll_period;
};

struct tail {
    struct ftr_reader *reader;
    struct ftr_intmap threads;
    struct ftr_samples samples;
    struct ftr_item *failure, *signal, *end;
    bool replaced; /* by exec */
    int64_t now;
};

static struct thread *thread_of(struct tail *tail, int number)
{
    struct thread *thread = ftr_intmap_obtain(&tail->threads, (uint64_t)number, sizeof *thread);
    thread->number = number;
    return thread;
}

static bool still_polls(const struct thread *thread, int64_t now)
{
    return thread->poll.function &&
           ftr_since(ftr_since(now, thread->poll.exit), FTR_LONG_NS) / 2 <= thread->poll_period;
}

static void see_poll(struct thread *thread, const struct ftr_item *call)
{
    struct ftr_call_info poll = ftr_call_info_of(call);
    if (still_polls(thread, poll.exit) && poll.site != thread->poll.site)
        return;
    if (still_polls(thread, poll.entry))
        poll.entry = thread->poll.entry;
    thread->poll = poll;
    thread->poll_period =
        call->repeat > 1 ? (int64_t)((uint64_t)call->span / (call->repeat - 1)) : 0;
}

static void see_call(struct tail *tail, const struct ftr_item *call)
{
    struct thread *thread = thread_of(tail, call->thread);
    if (call->in || call->function->traits & FTR_QUERY)
        return;
    if (call->unfinished) {
        thread->inside = ftr_call_info_of(call);
    } else if (call->fruitless) {
        see_poll(thread, call);
    } else {
        thread->last = ftr_call_info_of(call);
        thread->poll.function = NULL;
    }
}

static void keep(struct ftr_item **kept, const struct ftr_item *event)
{
    free(*kept);
    *kept = ftr_item_copy(event);
}

static void see_event(struct tail *tail, const struct ftr_item *event)
{
    bool fatal = ftr_key_int(event->body, "fatal", 0);
    ftr_samples_see(&tail->samples, event);
    if (ftr_item_is_event(event, "busy") && ftr_key_int(event->body, "thread", -1) >= 0)
        thread_of(tail, (int)ftr_key_int(event->body, "thread", 0));
    /* A library's handler for a crash may call MPI_Abort, whose event then comes first. */
    else if (ftr_item_is_event(event, "crash") ||
             (ftr_item_is_event(event, "error") && fatal && !tail->failure))
        keep(&tail->failure, event);
    else if (ftr_item_is_event(event, "signal") && fatal)
        keep(&tail->signal, event);
    else if (ftr_item_is_event(event, "end"))
        keep(&tail->end, event);
    else if (ftr_item_is_event(event, "exec"))
        tail->replaced = !ftr_key_int(event->body, "errno", 0);
}

static struct ftr_frames frames_of(const struct ftr_item *event)
{
    return ftr_frames_of_backtrace(event->reader, ftr_value_get(event->body, "backtrace"));
}

static struct ftr_whereabouts place_of_call(const struct tail *tail, enum ftr_rank_state state,
                                            const struct ftr_call_info *call)
{
    return (struct ftr_whereabouts){.state = state,
                                    .call = call->function->name,
                                    .frames = ftr_frames_of_site(tail->reader, call->site),
                                    .duration = ftr_since(tail->now, call->entry)};
}

static struct ftr_whereabouts place_of_thread(const struct tail *tail, const struct thread *thread)
{
    bool polls = still_polls(thread, tail->now);
    if (thread->inside.function &&
        !(thread->poll.function && ftr_since(tail->now, thread->inside.entry) < FTR_LONG_NS))
        return place_of_call(tail, FTR_RANK_CALLING, &thread->inside);
    const struct ftr_thread_samples *samples =
        ftr_samples_of(&tail->samples, thread->number, thread->last.exit);
    struct ftr_whereabouts place = {.state = FTR_RANK_OUTSIDE,
                                    .duration = ftr_since(tail->now, thread->last.exit)};
    if (samples) {
        const struct ftr_item *sample = ftr_telling_sample(samples);
        place.state = ftr_sample_has_state(sample, "computing")  ? FTR_RANK_COMPUTING
                      : ftr_sample_has_state(sample, "sleeping") ? FTR_RANK_SLEEPING
                      : ftr_sample_has_state(sample, "waiting")  ? FTR_RANK_WAITING
                                                                 : FTR_RANK_FINISHED;
        place.frames = frames_of(sample);
        place.sleeps_in =
            place.state == FTR_RANK_COMPUTING ? NULL : ftr_runtime_call(&place.frames);
        place.in_worker = samples->worker;
        place.age = ftr_sample_age(sample, tail->now);
    } else if (polls) {
        return place_of_call(tail, FTR_RANK_POLLING, &thread->poll);
    } else if (thread->inside.function) {
        return place_of_call(tail, FTR_RANK_CALLING, &thread->inside);
    } else if (tail->signal && tail->signal->thread == thread->number) {
        place.frames = frames_of(tail->signal);
    }
    if (!place.frames.count && thread->last.function) {
        place.after = thread->last.function->name;
        place.frames = ftr_frames_of_site(tail->reader, thread->last.site);
    }
    return place;
}

/* A thread that waits for another, or is not known to do anything, says little of its process. */
static int weight(const struct ftr_whereabouts *place)
{
    if (place->state == FTR_RANK_FINISHED)
        return 0;
    if (place->state == FTR_RANK_OUTSIDE && place->duration > 2 * FTR_LONG_NS)
        return 1;
    return place->state == FTR_RANK_WAITING ? 2 : place->in_worker ? 3 : 4;
}

/* That of the first thread that says most. */
static struct ftr_whereabouts place_of_threads(const struct tail *tail)
{
    struct ftr_whereabouts best = {.state = FTR_RANK_OUTSIDE};
    int most = 0, first = 0;
    const struct thread *thread;
    for (uint32_t at = 0; (thread = ftr_intmap_next(&tail->threads, &at));) {
        struct ftr_whereabouts place = place_of_thread(tail, thread);
        if (weight(&place) > most || (most && weight(&place) == most && thread->number < first)) {
            ftr_frames_free(&best.frames);
            best = place;
            most = weight(&place);
            first = thread->number;
        } else {
            ftr_frames_free(&place.frames);
        }
    }
    return best;
}

static struct ftr_whereabouts place_of_event(const struct tail *tail, enum ftr_rank_state state,
                                             const struct ftr_item *event)
{
    const struct thread *thread = ftr_intmap_get(&tail->threads, (uint64_t)event->thread);
    const struct ftr_function *inside = thread ? thread->inside.function : NULL;
    return (struct ftr_whereabouts){
        .state = state, .call = inside ? inside->name : NULL, .frames = frames_of(event)};
}

static void end_with_key(struct ftr_whereabouts *place, const struct ftr_item *event,
                         const char *key)
{
    char *text = ftr_value_text(ftr_value_get(event->body, key));
    (void)snprintf(place->ending, sizeof place->ending, "%s", text ? text : "failed");
    free(text);
}

static struct ftr_whereabouts place_of_failure(const struct tail *tail)
{
    bool crashed = ftr_item_is_event(tail->failure, "crash");
    struct ftr_whereabouts place =
        place_of_event(tail, crashed ? FTR_RANK_CRASHED : FTR_RANK_FAILED, tail->failure);
    if (ftr_key_int(tail->failure->body, "abort", 0))
        strcpy(place.ending, "aborted");
    else
        end_with_key(&place, tail->failure, crashed ? "signal" : "class");
    return place;
}

static struct ftr_whereabouts place_of_exit(const struct tail *tail)
{
    int status = (int)ftr_key_int(tail->end->body, "exit_status", 0);
    bool has_backtrace = ftr_value_get(tail->end->body, "backtrace").tag != FTR_VALUE_NULL;
    if (!status && !has_backtrace)
        return (struct ftr_whereabouts){.state = FTR_RANK_FINISHED, .ending = "exit status 0"};
    /* A service thread of MPI's ends the process when the launcher is gone. */
    struct ftr_whereabouts place = place_of_threads(tail);
    if (tail->end->thread >= 0 || !place.call) {
        ftr_frames_free(&place.frames);
        place = place_of_event(tail, FTR_RANK_EXITED, tail->end);
    }
    (void)snprintf(place.ending, sizeof place.ending, "exit status %d", status);
    return place;
}

static const char *fate(struct ftr_reader *reader)
{
    struct ftr_life_signs signs = ftr_reader_life_signs(reader);
    if (signs.life == FTR_LIFE_GONE)
        return "killed";
    if (ftr_life_is_overdue(signs.life))
        return "silent";
    return signs.shares_pids && signs.age_ns > STOPPED_NS + signs.lag_ns ? "stopped" : "";
}

static struct ftr_whereabouts conclude(const struct tail *tail)
{
    if (tail->failure)
        return place_of_failure(tail);
    if (tail->end && ftr_key_word(tail->end->body, "exit_status") != FTR_ABSENT)
        return place_of_exit(tail);
    if (!tail->signal &&
        (tail->replaced || ftr_reader_process(tail->reader)->state == FTR_STATE_STOPPED))
        return (struct ftr_whereabouts){.state = FTR_RANK_UNTRACED};
    struct ftr_whereabouts place = place_of_threads(tail);
    if (tail->signal)
        end_with_key(&place, tail->signal, "signal");
    else
        (void)snprintf(place.ending, sizeof place.ending, "%s", fate(tail->reader));
    return place;
}

struct ftr_whereabouts ftr_whereabouts_read(struct ftr_reader *reader)
{
    struct tail tail = {.reader = reader};
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
        if (item->event)
            see_event(&tail, item);
        else
            see_call(&tail, item);
    }
    tail.now = ftr_reader_process(reader)->last_seen;
    struct ftr_whereabouts place = conclude(&tail);
    ftr_intmap_clear(&tail.threads, free);
    ftr_samples_free(&tail.samples);
    free(tail.failure);
    free(tail.signal);
    free(tail.end);
    return place;
}

const char *ftr_rank_state_name(enum ftr_rank_state state)
{
    static const char *const names[] = {
        [FTR_RANK_CRASHED] = "crashed",   [FTR_RANK_FAILED] = "failed",
        [FTR_RANK_EXITED] = "exited",     [FTR_RANK_COMPUTING] = "computing",
        [FTR_RANK_SLEEPING] = "sleeping", [FTR_RANK_WAITING] = "waiting",
        [FTR_RANK_OUTSIDE] = "outside",   [FTR_RANK_POLLING] = "polling",
        [FTR_RANK_CALLING] = "calling",   [FTR_RANK_FINISHED] = "finished",
        [FTR_RANK_UNTRACED] = "untraced",
    };
    return names[state];
}
