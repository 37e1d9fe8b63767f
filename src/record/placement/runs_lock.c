#include "record/placement/runs_lock.h"

#include "record/runtime/clock.h"
#include "record/runtime/proc.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FIRST_PAUSE_US = 1000,
    LONGEST_PAUSE_US = 128000,
    ABANDONED_NS = 500000000, /* a holder on another host counts as killed after this long */
    TIMEOUT_NS = 2000000000,
    HOLDER_SIZE = 128,
};

static char *held;

/* A holder on this host is looked up in /proc, since it may only be slow. */
static bool is_abandoned(const char *holder, uint64_t held_ns)
{
    char *host;
    struct ftr_proc proc;
    pid_t pid = (pid_t)strtol(holder, &host, 10);
    if (*host != '@' || strcmp(host + 1, ftr_host()) != 0 || !ftr_proc_read(getpid(), &proc))
        return held_ns > ABANDONED_NS;
    return !ftr_proc_read(pid, &proc) || !proc.running || held_ns > TIMEOUT_NS - ABANDONED_NS;
}

static void read_holder(const char *lock, char holder[HOLDER_SIZE])
{
    ssize_t size = readlink(lock, holder, HOLDER_SIZE - 1);
    holder[size > 0 ? size : 0] = '\0';
}

/* Checks again at the last moment, as another process may have been quicker. */
static void break_lock(const char *lock, const char *holder)
{
    char now[HOLDER_SIZE];
    read_holder(lock, now);
    if (strcmp(now, holder) == 0)
        unlink(lock);
}

bool ftr_runs_lock(const char *runs, bool (*is_needless)(void *context), void *context)
{
    ftr_runs_unlock();
    char *lock = ftr_format("%s/.lock", runs), *self = ftr_format("%d@%s", getpid(), ftr_host());
    char holder[HOLDER_SIZE], previous[HOLDER_SIZE] = "";
    unsigned pause = FIRST_PAUSE_US;
    uint64_t start = ftr_monotonic_ns(), changed = start;
    bool needed;
    while ((needed = !is_needless(context)) && ftr_monotonic_ns() - start < TIMEOUT_NS) {
        if (symlink(self, lock) == 0)
            held = ftr_strdup(lock);
        if (held || errno != EEXIST)
            break;
        read_holder(lock, holder);
        if (strcmp(holder, previous) != 0)
            changed = ftr_monotonic_ns();
        memcpy(previous, holder, sizeof holder);
        if (is_abandoned(holder, ftr_monotonic_ns() - changed))
            break_lock(lock, holder);
        pause = pause < LONGEST_PAUSE_US ? 2 * pause : pause;
        usleep(pause - (unsigned)(ftr_clock_ns(CLOCK_REALTIME) / 1000 % (pause / 2)));
    }
    free(self);
    free(lock);
    return needed;
}

void ftr_runs_unlock(void)
{
    int saved_errno = errno;
    if (held)
        unlink(held);
    free(held);
    held = NULL;
    errno = saved_errno;
}
