#include "live/watch_others.h"

#include "live/own_threads.h"
#include "record/runtime/proc.h"
#include <dirent.h>
#include <stdlib.h>
#include <sys/syscall.h>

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
