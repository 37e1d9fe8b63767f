/* The program must get no SIGCHLD, and its wait() no child. Only a child that never calls exec can
 * promise that, so such a child stands between the program and the reporter. Both borrow this
 * process's memory: fork() would run the program's handlers, and copy memory that a network card
 * has pinned. Both die with this process, so that nothing writes once the launcher has returned. */
#include "record/crash/reporter.h"

#include "format/layout.h"
#include "format/schema.h"
#include "record/journal/journal.h"
#include "record/loader/module.h"
#include "record/placement/place.h"
#include "record/runtime/libc.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STACK_SIZE = 64 << 10,
    JOURNAL_DESCRIPTOR = 3, /* src/postmortem/report.c looks for it there */
    MAX_CLOSED = 1 << 16,
};

static char command[PATH_MAX];
static char *environment[32];

struct launch {
    char **arguments;
    char *stack; /* of the reporter, until its exec */
    int journal;
    pid_t parent; /* of the child that is being started */
};

void ftr_reporter_start(void)
{
    if (!ftr_installed_path("../bin/fitrace", command, sizeof command))
        command[0] = '\0';
    size_t count = 0;
    for (char **entry = environ; entry && *entry && count + 1 < FTR_COUNT(environment); entry++)
        if (ftr_has_prefix_of("FITRACE_ LD_LIBRARY_PATH=", *entry) &&
            (environment[count] = strdup(*entry)))
            count++;
}

/* Neither child may keep the program's sockets open, and the reporter needs free descriptors. */
static void close_from(int first)
{
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    for (int descriptor = first; descriptor < MAX_CLOSED; descriptor++)
        syscall(SYS_close, descriptor);
}

/* False if the parent is gone already. */
static bool die_with_parent(const struct launch *launch)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    /* After unshare(), a child may be in a PID namespace that hides its parent. */
    return getppid() == launch->parent || getppid() == 0;
}

static int become_reporter(void *argument)
{
    const struct launch *launch = argument;
    if (!die_with_parent(launch))
        return 1;
    sigset_t alarm_only = ftr_signal_set(SIGALRM, SIGALRM);
    ftr_libc_sigaction(SIGALRM, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigprocmask(SIG_UNBLOCK, &alarm_only, NULL);
    alarm(FTR_REPORTER_SECONDS);

    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    bool has_journal = dup2(launch->journal, JOURNAL_DESCRIPTOR) == JOURNAL_DESCRIPTOR &&
                       fcntl(JOURNAL_DESCRIPTOR, F_SETFD, 0) == 0;
    close_from(JOURNAL_DESCRIPTOR + has_journal);
    syscall(SYS_execve, command, launch->arguments, environment);
    return 1;
}

static int supervise(void *argument)
{
    struct launch *launch = argument;
    if (!die_with_parent(launch))
        return 1;
    launch->parent = getpid();
    ftr_libc_sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    pid_t reporter =
        clone(become_reporter, launch->stack, CLONE_VM | CLONE_VFORK | SIGCHLD, argument);
    if (reporter < 0)
        return 1;
    close_from(0);
    sigset_t ended = ftr_signal_set(SIGCHLD, SIGCHLD);
    /* Not a plain wait: a reporter that is stuck on a dead file server may be beyond any signal. */
    for (int second = 0; second <= FTR_REPORTER_SECONDS; second++) {
        syscall(SYS_rt_sigtimedwait, &ended, NULL, &(struct timespec){.tv_sec = 1}, _NSIG / 8);
        int status;
        if (syscall(SYS_wait4, reporter, &status, WNOHANG, NULL) == reporter)
            return status != 0;
    }
    kill(reporter, SIGKILL);
    return 1;
}

bool ftr_reporter_run(const char *event, int thread, bool complete)
{
    char journal[PATH_MAX], number[32];
    if (!command[0] || !ftr_place_path(FTR_JOURNAL_SUFFIX, journal, sizeof journal))
        return false;
    (void)snprintf(number, sizeof number, "--thread=%d", thread);
    char *stacks = ftr_stack_map(2 * (size_t)STACK_SIZE);
    if (!stacks)
        return false;
    struct launch launch = {
        .arguments = (char *[]){"fitrace", "postmortem", journal, event ? (char *)event : "none",
                                number, complete ? "--complete" : NULL, NULL},
        .stack = stacks + STACK_SIZE,
        .journal = ftr_journal_descriptor(),
        .parent = getpid(),
    };
    int status = 1;
    pid_t child = clone(supervise, launch.stack + STACK_SIZE, CLONE_VM | CLONE_VFORK, &launch);
    while (child > 0 && syscall(SYS_wait4, child, &status, __WALL, NULL) < 0 && errno == EINTR)
        continue;
    ftr_stack_unmap(stacks, 2 * (size_t)STACK_SIZE);
    return status == 0;
}
