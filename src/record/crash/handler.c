/* The program's handler goes first, and a fault is a crash only once it is seen to kill: the action
 * is the default one, or the handler raises a fatal signal, aborts, or exits with a failure. */
#include "record/crash/handler.h"

#include "record/crash/delivery.h"
#include "record/crash/exit_site.h"
#include "record/crash/guard.h"
#include "record/crash/report.h"
#include "record/crash/reporter.h"
#include "record/crash/shutdown.h"
#include "record/crash/unwind.h"
#include "record/journal/damage.h"
#include "record/python/careful.h"
#include "record/runtime/hooks.h"
#include "record/runtime/libc.h"
#include "record/runtime/message.h"
#include "record/signals/actions.h"
#include "record/signals/altstack.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    ABORT_DEPTH = 6 /* abort() is within so many frames of the signal that it sends */
};

/* The last two faults that were passed to a handler of the program's: [0] one that the processor
 * raised, and [1] one that was sent, perhaps by that handler. The handler may have ended long ago,
 * by a return or by longjmp(). */
static __thread struct ftr_delivery passed_on[2] __attribute__((tls_model("initial-exec")));
/* The same for a signal such as SIGTERM. */
static __thread struct ftr_delivery asked_to_end __attribute__((tls_model("initial-exec")));

struct search {
    const struct ftr_delivery *current; /* may be NULL */
    struct ftr_delivery found;
};

static bool is_on_stack(const struct ftr_delivery *fault, const struct ftr_backtrace *trace)
{
    /* The kernel's frame begins with the siginfo_t or with the context. */
    for (size_t i = 0; i < trace->count; i++)
        if ((uintptr_t)fault->context - trace->frames[i].stack <= sizeof(siginfo_t))
            return (uintptr_t)FTR_CONTEXT_PC(fault->context) == fault->code &&
                   (uintptr_t)FTR_CONTEXT_SP(fault->context) == fault->stack;
    return false;
}

static void search_stack(void *argument)
{
    struct search *search = argument;
    const struct ftr_delivery *current = search->current;
    struct ftr_backtrace trace;
    ftr_backtrace_take(&trace, ftr_guard_caller(), false);
    for (size_t i = 0; i < FTR_COUNT(passed_on) && !search->found.signal; i++) {
        const struct ftr_delivery *fault = &passed_on[i];
        if (!fault->signal)
            continue;
        if (current && current->code == fault->code && current->stack == fault->stack) {
            /* The handler raised this signal, which stayed blocked until the handler returned. */
            search->found = current->reason > 0 ? *current : *fault;
            search->found.context = current->context;
        } else if (is_on_stack(fault, &trace)) {
            search->found = *fault;
        }
    }
}

/* Reports the fault whose handler is ending the process, if there is one. */
static bool report_first_cause(const struct ftr_delivery *current)
{
    struct search search = {.current = current};
    if (passed_on[0].signal || passed_on[1].signal)
        ftr_guard_run(search_stack, &search, FTR_STEP_SECONDS);
    if (search.found.signal)
        ftr_delivery_report(&search.found);
    return search.found.signal;
}

static void report(const struct ftr_delivery *delivery)
{
    if (!report_first_cause(delivery))
        ftr_delivery_report(delivery);
}

static void search_abort(void *argument)
{
    struct search *search = argument;
    struct ftr_backtrace trace;
    ftr_backtrace_take(&trace, search->current->context, true);
    for (size_t i = 1; i < trace.count && i < ABORT_DEPTH; i++)
        if (ftr_function_start(trace.frames[i].code) == (uintptr_t)ftr_libc(FTR_LIBC_ABORT))
            search->found = *search->current;
}

/* If the program's handler returns into abort(), abort() restores the default action without
 * fitrace seeing it. So the report must be made now. */
static void report_if_aborting(const struct ftr_delivery *delivery)
{
    struct search search = {.current = delivery};
    ftr_guard_run(search_abort, &search, FTR_STEP_SECONDS);
    if (search.found.signal)
        report(delivery);
}

/* Makes the kernel deliver the signal anew once the handler has returned, so that the next handler,
 * or the core file, gets the same registers and details. */
static void deliver_again(const siginfo_t *info, ucontext_t *context)
{
    int signal = info->si_signo;
    if (ftr_signal_is_fault(signal) && info->si_code > 0 && info->si_code != SI_KERNEL &&
        signal != SIGTRAP && signal != SIGSYS &&
        !(signal == SIGBUS && info->si_code == BUS_MCEERR_AO))
        return; /* the instruction faults again */
    ftr_block_signals(NULL);
    sigdelset(&context->uc_sigmask, signal); /* sigsuspend() would block it again */
    if (syscall(SYS_rt_tgsigqueueinfo, getpid(), gettid(), signal, info))
        syscall(SYS_tgkill, getpid(), gettid(), signal);
}

static bool is_fatal(const struct ftr_action *action, const struct ftr_delivery *delivery)
{
    if (action->program.sa_handler ==
        SIG_DFL) /* the default action spares a container's first process */
        return getpid() != 1 || ftr_signal_is_fault(delivery->signal);
    /* After an overflow there is no room for a handler that has no stack of its own. */
    return action->final || (action->borrows_stack && ftr_delivery_is_overflow(delivery));
}

static void reset_action(int signal, struct sigaction action)
{
    struct ftr_action_change change;
    action.sa_handler = SIG_DFL;
    ftr_action_change_begin(&change, signal);
    ftr_libc_sigaction(signal, &action, NULL);
    ftr_action_change_end(&change);
}

/* Returns true if the program's handler is to be called from here. */
static bool prepare(const struct ftr_action *action, const struct ftr_delivery *delivery,
                    const siginfo_t *info, ucontext_t *context)
{
    int signal = delivery->signal;
    bool active = ftr_actions_active();
    if (!active || is_fatal(action, delivery)) {
        if (active)
            report(delivery);
        ftr_action_uninstall(signal);
        deliver_again(info, context);
        return false;
    }
    if (action->program.sa_handler == SIG_DFL || action->program.sa_handler == SIG_IGN)
        return false;
    if (action->borrows_stack && ftr_action_is_installed(signal)) {
        ftr_action_return_stack(signal);
        deliver_again(info, context);
        return false;
    }
    if (ftr_signal_is_fault(signal)) {
        passed_on[delivery->reason <= 0] = *delivery;
    } else {
        asked_to_end = *delivery;
        ftr_delivery_note(delivery);
    }
    if (action->program.sa_flags & (int)SA_RESETHAND)
        reset_action(signal, action->program);
    return true;
}

static void handle(int signal, siginfo_t *info, void *context)
{
    if (ftr_journal_absorb_signal(info))
        return;
    int saved = errno;
    ftr_python_catch(info, context);
    ftr_guard_catch();
    struct ftr_action action = ftr_action_get(signal);
    struct ftr_delivery delivery = ftr_delivery_of(info, context);
    bool call = prepare(&action, &delivery, info, context);
    errno = saved;
    if (!call)
        return;
    /* The kernel passes all three with or without SA_SIGINFO, and some handlers rely on it. */
    action.program.sa_sigaction(signal, info, context);
    if (signal == SIGABRT && ftr_actions_active()) {
        saved = errno;
        report_if_aborting(&delivery);
        errno = saved;
    }
}

static void search_request_to_end(void *found)
{
    struct ftr_backtrace trace;
    ftr_backtrace_take(&trace, ftr_guard_caller(), false);
    *(bool *)found = is_on_stack(&asked_to_end, &trace);
}

/* PETSc answers a launcher's SIGTERM with MPI_Abort, and those reports would bury the cause. */
static bool is_answering_request_to_end(void)
{
    bool found = false;
    if (asked_to_end.signal)
        ftr_guard_run(search_request_to_end, &found, FTR_STEP_SECONDS);
    return found;
}

void ftr_report_fatal(struct ftr_thread *thread)
{
    int saved = errno;
    if (ftr_actions_active() && !report_first_cause(NULL) && ftr_shutdown_begin()) {
        ftr_shutdown_run_abort_hooks();
        const char *event = is_answering_request_to_end() ? NULL : "error";
        ftr_shutdown_finish(&(struct ftr_shutdown){.event = event, .thread = thread->number});
    }
    errno = saved;
}

void ftr_crash_before_exit(int status, void *unused FTR_UNUSED)
{
    if (!ftr_actions_active())
        return;
    if (status)
        report_first_cause(NULL);
    ftr_shutdown_wait_for_other();
    ftr_exit_site_note(status);
}

/* For a thread that is older than the trace. */
static void prepare_thread(struct ftr_thread *thread FTR_UNUSED)
{
    ftr_altstack_provide();
}

void ftr_crash_start(void)
{
    ftr_libc_find_all();
    ftr_unwind_load();
    ftr_reporter_start();
    if (!ftr_guard_start() || !ftr_delivery_start()) {
        ftr_print_message("no memory for crash reports");
        return;
    }
    ftr_altstack_start();
    ftr_actions_start(handle);
    ftr_process_on(FTR_AT_THREAD, prepare_thread);
    on_exit(ftr_crash_before_exit, NULL);
}
