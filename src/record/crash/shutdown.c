#include "record/crash/shutdown.h"

#include "record/crash/guard.h"
#include "record/crash/report.h"
#include "record/crash/reporter.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/loader/live_module.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/message.h"
#include "record/runtime/settings.h"
#include "record/signals/other_threads.h"
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MAX_HOOKS = 4,
    HOOK_SECONDS = 5,
    GRACE_SECONDS = 3, /* after the report, for other handlers and for MPI's abort */
};

typedef void abort_hook(struct ftr_thread *thread);

static abort_hook *_Atomic hooks[MAX_HOOKS];
static _Atomic pid_t ending_thread;
static _Atomic uint64_t finished_at;

void ftr_shutdown_wait_for_other(void)
{
    if (!ending_thread || ending_thread == gettid())
        return;
    while (!finished_at || ftr_monotonic_ns() < finished_at + GRACE_SECONDS * FTR_SECOND)
        ftr_nap();
}

bool ftr_shutdown_begin(void)
{
    pid_t none = 0;
    if (atomic_compare_exchange_strong(&ending_thread, &none, gettid()))
        return true;
    ftr_shutdown_wait_for_other();
    return false;
}

bool ftr_shutdown_has_begun(void)
{
    return ending_thread;
}

void ftr_report_before_abort(abort_hook *hook)
{
    for (size_t i = 0; i < MAX_HOOKS; i++) {
        abort_hook *none = NULL;
        if (atomic_compare_exchange_strong(&hooks[i], &none, hook) || none == hook)
            return;
    }
}

static void run_hook(void *slot)
{
    abort_hook *hook = *(abort_hook * _Atomic *)slot;
    struct ftr_thread *own = ftr_thread_new_own();
    if (own)
        hook(own);
}

void ftr_shutdown_run_abort_hooks(void)
{
    if (!hooks[0] || !ftr_process_is_traced())
        return;
    struct ftr_thread *self = ftr_self;
    bool was_busy = self && self->busy;
    if (self)
        self->busy = true;
    for (size_t i = 0; i < MAX_HOOKS && hooks[i]; i++)
        ftr_guard_run(run_hook, (void *)&hooks[i], HOOK_SECONDS);
    if (self)
        self->busy = was_busy;
}

static void update_files(void *unused FTR_UNUSED)
{
    ftr_journal_heartbeat(true);
    ftr_live_halt();
    ftr_copier_finish();
}

static void hold_others(void *unused FTR_UNUSED)
{
    ftr_other_threads_hold();
}

static void run_reporter(void *argument)
{
    const struct ftr_shutdown *ending = argument;
    sigset_t mask;
    ftr_block_signals(&mask); /* the reporter has its own limit */
    bool printed = ftr_reporter_run(ending->event, ending->thread, true);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (!printed && ending->print_plainly)
        ending->print_plainly(ending->argument);
}

static void announce_pause(void *unused FTR_UNUSED)
{
    /* Yama lets only a process's ancestors attach, and a debugger started now is none. */
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0, 0, 0);
    ftr_print_message("paused for %g s on %s, pid %d: attach with gdb -p %d", ftr_settings.pause,
                      ftr_journal_header()->host, getpid(), getpid());
}

/* On the failing thread's own stack, which a debugger can then walk. SIGINT or SIGTERM ends it. */
static void pause_for_debugger(void)
{
    ftr_guard_run(announce_pause, NULL, FTR_STEP_SECONDS);
    sigset_t enders = ftr_signal_set(SIGINT, SIGTERM);
    const struct timespec slice = {.tv_nsec = FTR_SECOND / 20};
    for (uint64_t start = ftr_monotonic_ns();
         (double)(ftr_monotonic_ns() - start) < ftr_settings.pause * FTR_SECOND;)
        if (syscall(SYS_rt_sigtimedwait, &enders, NULL, &slice, _NSIG / 8) > 0)
            break;
}

static void run_steps(const struct ftr_shutdown *ending)
{
    ftr_guard_run(update_files, NULL, FTR_STEP_SECONDS);
    /* The other threads are held only now, since one of them might have a lock that the step above
     * needs. */
    ftr_guard_run(hold_others, NULL, FTR_STEP_SECONDS);
    if (ending->event || ftr_settings.yaml)
        ftr_guard_run(run_reporter, (void *)ending, FTR_REPORTER_SECONDS + 2 * FTR_STEP_SECONDS);
}

void ftr_shutdown_finish(const struct ftr_shutdown *ending)
{
    sigset_t mask;
    ftr_block_signals(&mask);
    run_steps(ending);
    if (ending->event && ftr_settings.pause > 0)
        pause_for_debugger();
    finished_at = ftr_monotonic_ns();
    ftr_other_threads_release();
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

void ftr_shutdown_complete_yaml(void)
{
    run_steps(&(struct ftr_shutdown){.thread = -1});
}
