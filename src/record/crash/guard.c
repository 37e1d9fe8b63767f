#include "record/crash/guard.h"

#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/signals/actions.h"
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum {
    WORK_STACK_SIZE = 2 << 20, /* abort hooks call into libraries */
    FAULT_STACK_SIZE = 64 << 10,
};

static struct {
    _Atomic pid_t user;
    void *work_stack, *fault_stack;
    ucontext_t caller, worker;
    sigjmp_buf escape;
    void (*work)(void *argument);
    void *argument;
    unsigned seconds;
    int timer;
    volatile bool working, done;
} guard;

bool ftr_guard_start(void)
{
    guard.work_stack = ftr_stack_map(WORK_STACK_SIZE);
    guard.fault_stack = ftr_stack_map(FAULT_STACK_SIZE);
    return guard.work_stack && guard.fault_stack;
}

static void unblock_faults(void)
{
    sigset_t faults;
    sigemptyset(&faults);
    for (int signal = 1; signal < SIGRTMIN; signal++)
        if (ftr_signal_is_fault(signal) && ftr_action_is_installed(signal))
            sigaddset(&faults, signal);
    pthread_sigmask(SIG_UNBLOCK, &faults, NULL);
}

static void run_work(void)
{
    /* The thread's own alternate stack may hold the frame of the signal that is being reported. */
    static stack_t previous;
    ftr_libc_sigaltstack(&(stack_t){.ss_sp = guard.fault_stack, .ss_size = FAULT_STACK_SIZE},
                         &previous);
    guard.timer = -1;
    if (sigsetjmp(guard.escape, true) == 0) {
        guard.working = true;
        unblock_faults();
        /* A timeout is raised as SIGSEGV and handled like a fault, so it needs no signal that the
         * program might use. */
        if (ftr_action_is_installed(SIGSEGV))
            guard.timer =
                ftr_timer_start(CLOCK_MONOTONIC, guard.seconds * FTR_SECOND, guard.user, SIGSEGV);
        guard.work(guard.argument);
        guard.done = true;
    }
    ftr_timer_delete(guard.timer);
    ftr_block_signals(NULL);
    guard.working = false;
    ftr_libc_sigaltstack(&previous, NULL);
}

bool ftr_guard_run(void (*work)(void *argument), void *argument, unsigned seconds)
{
    pid_t self = gettid();
    if (guard.user == self)
        return false;
    sigset_t mask;
    int cancel_state;
    ftr_block_signals(&mask);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    for (pid_t none = 0; !atomic_compare_exchange_strong(&guard.user, &none, self); none = 0)
        ftr_nap();

    guard.work = work;
    guard.argument = argument;
    guard.seconds = seconds;
    guard.done = false;
    getcontext(&guard.worker);
    guard.worker.uc_stack = (stack_t){.ss_sp = guard.work_stack, .ss_size = WORK_STACK_SIZE};
    guard.worker.uc_link = &guard.caller;
    makecontext(&guard.worker, run_work, 0);
    swapcontext(&guard.caller, &guard.worker);

    bool done = guard.done;
    guard.user = 0;
    pthread_setcancelstate(cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return done;
}

const ucontext_t *ftr_guard_caller(void)
{
    return &guard.caller;
}

void ftr_guard_catch(void)
{
    if (guard.working && guard.user == gettid())
        siglongjmp(guard.escape, 1);
}
