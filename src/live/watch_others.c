#include "live/watch_others.h"

#include "base/find.h"
#include "live/own_threads.h"
#include "live/watch_polling.h"
#include "read/render/users_frame.h"
#include "record/runtime/proc.h"
#include <dirent.h>
#include <stdlib.h>
#include <sys/syscall.h>

enum {
    MAX_TRIED = 8 /* threads in one search for a worker */
};

/* A thread is parked if it waits for a lock, a condition or a join with no time limit, or sits in
 * an event loop, as the service threads of MPI libraries do. */
static bool is_parked(pid_t tid)
{
    char line[256], *rest;
    if (!ftr_read_thread_file(tid, "syscall", line, sizeof line))
        return true; /* it has ended */
    long number = strtol(line, &rest, 10);
    if (rest == line)
        return false; /* "running" */
    unsigned long long arguments[4];
    for (int i = 0; i < 4; i++)
        arguments[i] = strtoull(rest, &rest, 16);
    switch (number) {
    case SYS_futex:
        return !arguments[3];
#ifdef SYS_poll
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return true;
#ifdef SYS_poll
    case SYS_poll:
#endif
    case SYS_ppoll:
        return arguments[1] != 0; /* with no descriptor it is a sleep */
    default:
        return false;
    }
}

int ftr_busy_threads(bool (*is_known)(pid_t tid))
{
    DIR *folder = opendir("/proc/self/task");
    int count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t tid = (pid_t)strtol(entry->d_name, NULL, 10);
        count += tid > 0 && !ftr_is_own_thread(tid) && !is_known(tid) && !is_parked(tid);
    }
    if (folder)
        closedir(folder);
    return count;
}

bool ftr_awaits_threads(const struct ftr_sample *sample)
{
    static const char *const c_library[] = {"libc.so*", "libpthread*", "linux-vdso*", NULL};
    static const char *const openmp[] = {"libgomp*", "libomp*", "libiomp*", "libnvomp*", NULL};
    if (sample->asleep)
        return sample->system_call == SYS_futex;
    for (size_t frame = 0; frame < sample->trace.count; frame++)
        if (!ftr_matches_any(ftr_sample_file(sample, frame), c_library))
            return ftr_matches_any(ftr_sample_file(sample, frame), openmp);
    return false;
}

/* The service threads of MPI have no frame of the program's. */
static bool runs_program(const struct ftr_sample *sample)
{
    for (size_t frame = 0; frame < sample->trace.count; frame++) {
        struct ftr_module module = {.path = (char *)ftr_sample_file(sample, frame)};
        if (!ftr_location_is_runtime(&(struct ftr_location){.module = &module}))
            return true;
    }
    return false;
}

FTR_PEEKS static bool makes_calls(pid_t tid)
{
    for (const struct ftr_thread *thread = ftr_threads(); thread; thread = thread->next)
        if (FTR_PEEK(thread->tid) == tid)
            return true;
    return false;
}

pid_t ftr_find_worker(struct ftr_sample *sample, bool *missed)
{
    /* Where many threads spin, each search goes on where the last one gave up. */
    static pid_t resume_at;
    pid_t first = resume_at, found = 0;
    resume_at = 0;
    *missed = first != 0;
    DIR *folder = opendir("/proc/self/task");
    unsigned tried = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t tid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (tid <= 0 || tid < first || ftr_is_own_thread(tid) || makes_calls(tid) || is_parked(tid))
            continue;
        if (tried++ == MAX_TRIED) {
            *missed = true;
            resume_at = found ? first : tid;
            break;
        }
        struct ftr_sample other;
        bool taken = ftr_sample_take(&other, tid);
        *missed |= !taken;
        if (!taken || ftr_awaits_threads(&other) || !runs_program(&other) ||
            (found && other.asleep))
            continue;
        *sample = other;
        found = tid;
        if (!other.asleep)
            break;
    }
    if (folder)
        closedir(folder);
    return found;
}
