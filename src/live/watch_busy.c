/* Events must be few, since each wakes the copy of an idle journal. So the pause after each one
 * doubles, a thread that sleeps on in one place gets no more, and a program's routine phases of
 * work are soon passed over. */
#include "live/watch_busy.h"

#include "base/hash.h"
#include "live/watch_others.h"
#include "live/watch_polling.h"
#include "record/encoding/event.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include <string.h>

enum {
    BURST = 12,      /* events, after which routine phases get one a minute */
    PAUSE_SHARE = 16 /* a pause may exceed a minute if it is this small a part of the time so far */
};

static const uint64_t FIRST_LOOK_NS = FTR_SECOND * 7 / 10, MINUTE = 60 * FTR_SECOND;

static uint64_t larger(uint64_t one, uint64_t other)
{
    return one > other ? one : other;
}

void ftr_busy_reset(struct ftr_busy *busy)
{
    uint64_t now = ftr_monotonic_ns(), outside = busy->since ? now - busy->since : 0;
    *busy = (struct ftr_busy){
        .since = now,
        .usual =
            outside < FIRST_LOOK_NS ? busy->usual : larger(outside, busy->usual - busy->usual / 8),
        .spent_until = busy->spent_until,
        .named = busy->named,
        .next_look = now + FIRST_LOOK_NS,
    };
}

static bool is_routine(const struct ftr_busy *busy, uint64_t now)
{
    return !busy->key && busy->spent_until > now + BURST * MINUTE &&
           now - busy->since < 2 * busy->usual;
}

static void put_seconds(struct ftr_thread *own, const char *key, uint64_t nanoseconds)
{
    uint64_t tenths = nanoseconds / (FTR_SECOND / 10), word;
    double seconds = (double)tenths / 10;
    memcpy(&word, &seconds, sizeof word);
    ftr_put_key_word(own, key, FTR_TYPE(REAL), word);
}

/* `worker` is 0 for the thread itself. */
static void write_event(struct ftr_thread *own, const struct ftr_busy *busy, int number,
                        pid_t worker, const struct ftr_sample *sample)
{
    struct ftr_event event = ftr_event_begin(own, "busy");
    if (worker) {
        ftr_put_key(own, "thread");
        ftr_put_null(own);
        ftr_put_key_int(own, "tid", worker);
    }
    ftr_put_key_int(own, worker ? "awaited_by" : "thread", number);
    ftr_put_key_name(own, "state",
                     ftr_awaits_threads(sample) ? "waiting"
                     : sample->asleep           ? "sleeping"
                                                : "computing");
    put_seconds(own, "seconds", ftr_monotonic_ns() - busy->since);
    ftr_put_key_int(own, "pause", (int64_t)(busy->pause / FTR_SECOND));
    ftr_sample_put(own, sample);
    ftr_event_end(own, event);
}

/* Without this, readers would take a thread's last place for its present one. */
static void write_end(struct ftr_thread *own, struct ftr_busy *busy)
{
    struct ftr_event event = ftr_event_begin(own, "busy");
    ftr_put_key_int(own, "thread", busy->named - 1);
    ftr_put_key_name(own, "state", "ended");
    ftr_sample_put(own, &(struct ftr_sample){0});
    ftr_event_end(own, event);
    busy->named = 0;
}

FTR_PEEKS static bool is_in_call(const struct ftr_thread *thread)
{
    return FTR_PEEK(thread->top) != thread->frames;
}

FTR_PEEKS void ftr_busy_look(struct ftr_busy *busy, const struct ftr_thread *thread,
                             struct ftr_thread *own)
{
    uint64_t now = ftr_monotonic_ns(), fruitful = FTR_PEEK(thread->frames[1].fruitful);
    pid_t tid = FTR_PEEK(thread->tid);
    int number = FTR_PEEK(thread->number);
    if (busy->named && (tid <= 0 || number != busy->named - 1))
        write_end(own, busy);
    if (now < busy->next_look || is_routine(busy, now) || tid <= 0 || number < 0)
        return;
    int64_t worked = ftr_clock_ns(ftr_cpu_clock(tid));
    if (worked == busy->worked)
        return;

    struct ftr_sample sample, of_worker;
    /* With no place to give, an event is worth writing only to say that a sleep is over. */
    bool taken = ftr_sample_take(&sample, tid);
    if ((!taken && !busy->worked) || is_in_call(thread))
        return;
    bool awaits = ftr_awaits_threads(&sample), missed = false;
    pid_t worker = awaits ? ftr_find_worker(&of_worker, &missed) : 0;
    if (FTR_PEEK(thread->frames[1].fruitful) != fruitful || FTR_PEEK(thread->tid) != tid ||
        is_in_call(thread))
        return;

    uint64_t key = ftr_mix(ftr_sample_key(&sample), worker ? ftr_sample_key(&of_worker) : 0) | 1;
    busy->worked = sample.asleep && !awaits ? worked : 0;
    busy->next_look = now + FTR_SECOND;
    if (key == busy->key && sample.asleep && (!worker || of_worker.asleep))
        return;
    /* A worker that was missed this time must not be reported as gone. */
    if (!worker && missed && busy->key &&
        (!sample.asleep || ftr_sample_key(&sample) == busy->own_key))
        return;

    uint64_t longest = larger(MINUTE, (now - busy->since) / PAUSE_SHARE);
    busy->pause = larger(FTR_SECOND, 2 * busy->pause < longest ? 2 * busy->pause : longest);
    busy->next_look = now + busy->pause;
    if (busy->spent_until <= now + BURST * MINUTE)
        busy->spent_until = larger(busy->spent_until, now) + MINUTE;
    busy->key = key;
    busy->own_key = ftr_sample_key(&sample);
    busy->named = number + 1;
    write_event(own, busy, number, 0, &sample);
    if (worker)
        write_event(own, busy, number, worker, &of_worker);
}
