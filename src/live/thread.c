/* The live thread: it follows the journal, with all signals blocked, and sleeps when idle. */
#include "base/memory.h"
#include "live/watch.h"
#include "live/writer.h"
#include "record/clock.h"
#include "record/journal.h"
#include "record/live.h"
#include "record/process.h"
#include "record/say.h"
#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    ROUND_NS = 250000000,
    /* MPI and libfabric usually add their facts to `start` within this many rounds. */
    QUIET_ROUNDS = 2,
    ROUNDS_PER_COPY = 4,
    STACK_SIZE = 2 << 20, /* libdw puts large tables on the stack */
};

static pthread_t thread;
static sem_t finishing, finished;
static jmp_buf no_memory;

static void give_up(void)
{
    longjmp(no_memory, 1);
}

/* True if the process is ending. */
static bool sleep_until(uint64_t monotonic_ns)
{
    struct timespec until = {(time_t)(monotonic_ns / 1000000000),
                             (long)(monotonic_ns % 1000000000)};
    return sem_clockwait(&finishing, CLOCK_MONOTONIC, &until) == 0;
}

/* After main() has called pthread_exit(), the process lasts as long as any thread, so this one must
 * not outlast the program's. The ended first thread is still listed, and has no executable. */
static bool is_last_thread(void)
{
    struct stat tasks;
    char byte;
    return readlink("/proc/self/exe", &byte, 1) < 0 && errno == ENOENT &&
           stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink <= 4;
}

static bool journal_is_gone(void)
{
    if (ftr_journal_descriptor() >= 0 || errno != ENOENT)
        return false;
    ftr_say_journal_deleted();
    ftr_process_stop();
    return true;
}

/* True if the process is ending, and waits for the YAML. */
static bool follow(void)
{
    struct ftr_thread *own = ftr_thread_new_own();
    uint64_t next_round = ftr_monotonic_ns() + ROUND_NS;
    bool behind = false;
    for (uint64_t rounds = 0; !sleep_until(behind ? 0 : next_round);) {
        if (ftr_monotonic_ns() >= next_round) {
            next_round = ftr_monotonic_ns() + ROUND_NS;
            if (is_last_thread() || journal_is_gone())
                return false;
            if (ftr_gate == FTR_GATE_SHUT)
                break;
            ftr_journal_heartbeat(true);
            if (own)
                ftr_watch_round(own);
            if (rounds++ % ROUNDS_PER_COPY == 0)
                ftr_journal_sync();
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

static void *run(void *unused)
{
    prctl(PR_SET_NAME, "fitrace");
    use_plain_locale();
    ftr_out_of_memory = give_up;
    if (setjmp(no_memory))
        ftr_say("the YAML file stops here (out of memory); `fitrace yaml` prints what the journal "
                "holds");
    else if (follow())
        ftr_writer_finish();
    sem_post(&finished);
    return unused;
}

static int create_thread(size_t stack_size)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (stack_size)
        pthread_attr_setstacksize(&attributes, stack_size);
    int error = pthread_create(&thread, &attributes, run, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

static bool start(void)
{
    sigset_t all;
    sigset_t mask;
    sem_init(&finishing, 0, 0);
    sem_init(&finished, 0, 0);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    /* The program's thread-local data comes out of the stack, and may not fit. */
    int error = create_thread(STACK_SIZE);
    if (error == EINVAL)
        error = create_thread(0);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (error)
        ftr_say("no live YAML: cannot start a thread (%s); `fitrace yaml` prints the trace",
                strerror(error));
    return !error;
}

/* exit() may have been called with a lock held that the thread needs, such as the heap's. So this
 * waits only as long as the thread gets on with its work. */
static void wait_for_thread(void)
{
    clockid_t work_clock;
    struct timespec worked = {0};
    struct timespec before;
    struct timespec until;
    bool has_clock = pthread_getcpuclockid(thread, &work_clock) == 0;
    do {
        before = worked;
        clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_sec += 5;
        int result;
        while ((result = sem_clockwait(&finished, CLOCK_MONOTONIC, &until)) && errno == EINTR)
            continue;
        /* A program built with ThreadSanitizer knows no timed join, and would report a leak. */
        if (result == 0) {
            pthread_join(thread, NULL);
            return;
        }
    } while (has_clock && clock_gettime(work_clock, &worked) == 0 &&
             (worked.tv_sec != before.tv_sec || worked.tv_nsec != before.tv_nsec));
    ftr_say("the YAML file is not complete; `fitrace yaml` prints the whole trace");
}

static void finish(void)
{
    if (pthread_equal(pthread_self(), thread)) {
        /* The last thread to end calls exit(). */
        if (!setjmp(no_memory))
            ftr_writer_finish();
        return;
    }
    sem_post(&finishing);
    wait_for_thread();
}

FTR_EXPORT const struct ftr_live_module ftr_live_module = {start, finish, ftr_writer_halt};
