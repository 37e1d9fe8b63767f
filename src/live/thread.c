/* The live thread: it follows the journal, with all signals blocked, and sleeps when idle. */
#include "base/memory.h"
#include "live/own_threads.h"
#include "live/watch.h"
#include "live/writer.h"
#include "read/run/collect.h"
#include "record/calls/pace.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/journal/liveness_lock.h"
#include "record/loader/live_module.h"
#include "record/runtime/background.h"
#include "record/runtime/clock.h"
#include "record/runtime/message.h"
#include <locale.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUND_NS = 250000000,
    /* MPI and libfabric usually add their facts to `start` within this many rounds. */
    QUIET_ROUNDS = 2,
    STACK_SIZE = 2 << 20, /* libdw puts large tables on the stack */
    SMALL_STACK_SIZE = 256 << 10,
    /* How long exit() waits for a thread that is held up, by a file server or by anything else. */
    SERVER_TIMEOUT_MS = 2000,
    TIMEOUT_MS = 5000,
};

static void *run(void *unused);
static void *collect(void *unused);

static struct ftr_own_thread live = {.name = "fitrace", .routine = run, .stack_size = STACK_SIZE};
static struct ftr_own_thread copier = {
    .name = "fitrace-copy", .routine = ftr_copier_copy_loop, .stack_size = SMALL_STACK_SIZE};
static struct ftr_own_thread flusher = {
    .name = "fitrace-flush", .routine = ftr_copier_flush_loop, .stack_size = SMALL_STACK_SIZE};
static struct ftr_own_thread collector = {
    .name = "fitrace-collect", .routine = collect, .stack_size = SMALL_STACK_SIZE};

static char *tmpdir;
static glob_t local_journals;
static sem_t finishing;
static _Atomic bool exiting;
static jmp_buf no_memory;

static void give_up(void)
{
    longjmp(no_memory, 1);
}

/* True if the process is ending, and waits for the YAML. */
static bool follow(void)
{
    struct ftr_thread *own = ftr_thread_new_own();
    uint64_t next_round = ftr_monotonic_ns() + ROUND_NS;
    bool behind = false;
    for (uint64_t rounds = 0; !ftr_wait_until(&finishing, behind ? 0 : next_round);) {
        if (ftr_monotonic_ns() >= next_round) {
            next_round = ftr_monotonic_ns() + ROUND_NS;
            /* The process lasts as long as any thread, so these must not outlast the program's. */
            if (ftr_only_own_threads_remain() || ftr_writer_trace_is_lost())
                return false;
            if (ftr_tracing == FTR_TRACING_OFF)
                break;
            ftr_journal_heartbeat(true);
            ftr_liveness_lock_take();
            ftr_pace_end_all_runs();
            if (own)
                ftr_watch_round(own);
            rounds++;
        }
        behind = ftr_writer_round(rounds > QUIET_ROUNDS);
    }
    return true;
}

static void use_plain_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain)
        uselocale(plain);
}

static void *collect(void *unused)
{
    for (size_t i = 0; i < local_journals.gl_pathc; i++)
        ftr_collect_journal(local_journals.gl_pathv[i]);
    return unused;
}

static void start_collector(void)
{
    local_journals = ftr_local_journals(tmpdir);
    if (local_journals.gl_pathc)
        ftr_own_thread_start(&collector);
}

static void start_copier(void)
{
    bool started = ftr_own_thread_start(&copier) == 0 && ftr_own_thread_start(&flusher) == 0;
    ftr_copier_use_threads(started);
    if (!started)
        ftr_copier_update();
}

static void end_other_threads(void)
{
    if (ftr_journal_header()->state == FTR_STATE_STOPPED)
        ftr_copier_finish();
    ftr_copier_use_threads(false);
    ftr_own_thread_join(&copier);
    ftr_own_thread_join(&flusher);
    ftr_own_thread_join(&collector);
}

static void *run(void *unused)
{
    use_plain_locale();
    ftr_out_of_memory = give_up;
    if (setjmp(no_memory)) {
        ftr_print_message(
            "the YAML file stops here (out of memory); `fitrace yaml` prints what the journal "
            "holds");
    } else {
        start_collector();
        if (follow())
            ftr_writer_finish();
    }
    if (!exiting)
        end_other_threads();
    return unused;
}

static bool has_shared_copy(void)
{
    return ftr_journal_header()->local_path[0];
}

static bool start(void)
{
    const char *folder = getenv("TMPDIR");
    tmpdir = folder ? strdup(folder) : NULL;
    sem_init(&finishing, 0, 0);
    if (has_shared_copy())
        start_copier();
    int error = ftr_own_thread_start(&live);
    if (error) {
        end_other_threads();
        ftr_print_message(
            "no live YAML: cannot start a thread (%s); `fitrace yaml` prints the trace",
            strerror(error));
    }
    return !error;
}

static void finish(void)
{
    if (pthread_equal(pthread_self(), live.handle)) {
        /* The last thread to end calls exit(). */
        if (!setjmp(no_memory))
            ftr_writer_finish();
        return;
    }
    exiting = true;
    sem_post(&finishing);
    /* exit() may have been called with a lock held that the thread needs, such as the heap's. */
    if (ftr_own_thread_await(&live, has_shared_copy() ? SERVER_TIMEOUT_MS : TIMEOUT_MS))
        ftr_own_thread_await(&collector, SERVER_TIMEOUT_MS);
    else
        ftr_print_message("the YAML file is not complete; `fitrace yaml` prints the whole trace");
}

FTR_EXPORT const struct ftr_live_module ftr_live_module = {start, finish, ftr_writer_halt};
