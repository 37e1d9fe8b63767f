#include "live/own_threads.h"

#include "record/journal/journal.h"
#include "record/runtime/background.h"
#include "record/runtime/clock.h"
#include "record/runtime/proc.h"
#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_NAP_US = 20000,
    LONGEST_BLOCKED_US = 10000000,
};

static struct ftr_own_thread *_Atomic threads;

static void *begin(void *argument)
{
    struct ftr_own_thread *thread = argument;
    thread->tid = gettid();
    prctl(PR_SET_NAME, thread->name);
    ftr_journal_allow_faults();
    thread->routine(NULL);
    thread->tid = 0;
    thread->ended = true;
    return NULL;
}

int ftr_own_thread_start(struct ftr_own_thread *thread)
{
    thread->next = threads;
    while (!atomic_compare_exchange_weak(&threads, &thread->next, thread))
        continue;
    int error = ftr_background_start(&thread->handle, thread->stack_size, begin, thread);
    thread->joinable = !error;
    return error;
}

void ftr_own_thread_join(struct ftr_own_thread *thread)
{
    if (thread->joinable)
        pthread_join(thread->handle, NULL);
    thread->joinable = false;
}

static bool is_runnable(pid_t tid)
{
    char line[128];
    const char *name_end =
        ftr_read_thread_file(tid, "stat", line, sizeof line) ? strrchr(line, ')') : NULL;
    return name_end && strncmp(name_end, ") R", 3) == 0;
}

static long worked_ms(const struct ftr_own_thread *thread)
{
    clockid_t clock;
    return pthread_getcpuclockid(thread->handle, &clock) == 0 ? ftr_clock_ns(clock) / 1000000 : 0;
}

bool ftr_own_thread_await(struct ftr_own_thread *thread, unsigned timeout_ms)
{
    for (unsigned nap = 100, blocked = 0, stalled = 0; thread->joinable && !thread->ended;) {
        if (stalled / 1000 >= timeout_ms || blocked >= LONGEST_BLOCKED_US)
            return false;
        long before = worked_ms(thread);
        usleep(nap);
        unsigned lost = is_runnable(thread->tid) ? 0 : nap;
        blocked += lost;
        stalled = worked_ms(thread) == before ? stalled + lost : 0;
        nap += nap < LONGEST_NAP_US ? nap / 4 : 0;
    }
    /* A program built with ThreadSanitizer would report a thread that is never joined. */
    ftr_own_thread_join(thread);
    return true;
}

bool ftr_is_own_thread(pid_t tid)
{
    for (const struct ftr_own_thread *thread = threads; thread; thread = thread->next)
        if (thread->tid == tid)
            return true;
    return false;
}

/* After main() has called pthread_exit(), the ended first thread is still listed, and has no
 * executable. */
bool ftr_only_own_threads_remain(void)
{
    struct stat tasks;
    char byte;
    if (readlink("/proc/self/exe", &byte, 1) >= 0 || errno != ENOENT ||
        stat("/proc/self/task", &tasks) != 0)
        return false;
    nlink_t links = 3; /* a folder's own two, and the first thread */
    for (const struct ftr_own_thread *thread = threads; thread; thread = thread->next)
        links += thread->tid != 0;
    return tasks.st_nlink <= links;
}
