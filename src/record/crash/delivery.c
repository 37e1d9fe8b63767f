#include "record/crash/delivery.h"

#include "record/crash/exception.h"
#include "record/crash/guard.h"
#include "record/crash/report.h"
#include "record/crash/shutdown.h"
#include "record/crash/unwind.h"
#include "record/journal/journal.h"
#include "record/loader/loaded.h"
#include "record/runtime/libc.h"
#include "record/runtime/message.h"
#include "record/signals/actions.h"
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    STACK_SLACK = 256,      /* the red zone, and what one instruction stores below the pointer */
    PROBE_REACH = 64 << 10, /* how far below it compilers probe */
    PLAIN_FRAMES = 12,
};

#define REASON(signal, name)                                                                       \
    {                                                                                              \
#name, signal, name                                                                        \
    }
static const struct {
    const char *name;
    int signal, reason; /* signal 0 is any */
} reasons[] = {
    REASON(0, SI_USER),           REASON(0, SI_KERNEL),          REASON(0, SI_QUEUE),
    REASON(0, SI_TKILL),          REASON(0, SI_TIMER),           REASON(SIGSEGV, SEGV_MAPERR),
    REASON(SIGSEGV, SEGV_ACCERR), REASON(SIGBUS, BUS_ADRALN),    REASON(SIGBUS, BUS_ADRERR),
    REASON(SIGBUS, BUS_OBJERR),   REASON(SIGBUS, BUS_MCEERR_AR), REASON(SIGBUS, BUS_MCEERR_AO),
    REASON(SIGFPE, FPE_INTDIV),   REASON(SIGFPE, FPE_INTOVF),    REASON(SIGFPE, FPE_FLTDIV),
    REASON(SIGFPE, FPE_FLTOVF),   REASON(SIGFPE, FPE_FLTUND),    REASON(SIGFPE, FPE_FLTRES),
    REASON(SIGFPE, FPE_FLTINV),   REASON(SIGFPE, FPE_FLTSUB),    REASON(SIGILL, ILL_ILLOPC),
    REASON(SIGILL, ILL_ILLOPN),   REASON(SIGILL, ILL_ILLADR),    REASON(SIGILL, ILL_ILLTRP),
    REASON(SIGILL, ILL_PRVOPC),   REASON(SIGILL, ILL_PRVREG),    REASON(SIGILL, ILL_BADSTK),
};

/* Only work under ftr_guard_run() uses these, so one thread at a time does. */
static struct ftr_thread *own;
static bool own_is_damaged; /* an event was abandoned half-written */

struct writing {
    const struct ftr_delivery *delivery;
    const struct ftr_backtrace *trace;
    bool fatal, with_activity;
};

bool ftr_delivery_start(void)
{
    own = ftr_thread_new_own();
    return own;
}

struct ftr_delivery ftr_delivery_of(const siginfo_t *info, const ucontext_t *context)
{
    bool sent = info->si_code == SI_USER || info->si_code == SI_QUEUE || info->si_code == SI_TKILL;
    return (struct ftr_delivery){
        .context = context,
        .code = (uintptr_t)FTR_CONTEXT_PC(context),
        .stack = (uintptr_t)FTR_CONTEXT_SP(context),
        .address = info->si_addr,
        .signal = info->si_signo,
        .reason = info->si_code,
        .sender = sent && info->si_pid != getpid() ? info->si_pid : 0,
    };
}

static bool has_address(const struct ftr_delivery *delivery)
{
    return ftr_signal_is_fault(delivery->signal) && delivery->reason > 0 &&
           delivery->reason != SI_KERNEL;
}

bool ftr_delivery_is_overflow(const struct ftr_delivery *delivery)
{
    return delivery->signal == SIGSEGV && has_address(delivery) &&
           (uintptr_t)delivery->address + PROBE_REACH >= delivery->stack &&
           !ftr_is_readable(delivery->stack - STACK_SLACK);
}

static void put_reason(const struct ftr_delivery *delivery)
{
    for (size_t i = 0; i < FTR_COUNT(reasons); i++)
        if (reasons[i].reason == delivery->reason &&
            (!reasons[i].signal || reasons[i].signal == delivery->signal)) {
            ftr_put_key_name(own, "code", reasons[i].name);
            return;
        }
    ftr_put_key_int(own, "code", delivery->reason);
}

static void put_access(const struct ftr_delivery *delivery)
{
#if defined(__x86_64__)
    enum {
        PAGE_FAULT = 14,
        BY_WRITE = 2,
    };
    const greg_t *registers = delivery->context->uc_mcontext.gregs;
    if (delivery->signal == SIGSEGV && registers[REG_TRAPNO] == PAGE_FAULT)
        ftr_put_key_name(own, "access", registers[REG_ERR] & BY_WRITE ? "write" : "read");
#else
    (void)delivery;
#endif
}

static void put_fault(const struct ftr_delivery *delivery)
{
    put_reason(delivery);
    if (!has_address(delivery))
        return;
    ftr_put_key_word(own, "address", FTR_TYPE(HEX), (uintptr_t)delivery->address);
    put_access(delivery);
    if (delivery->signal == SIGSEGV && (uintptr_t)delivery->address == delivery->code)
        ftr_put_key_string(own, "cause", "call through a bad pointer");
    else if (ftr_delivery_is_overflow(delivery))
        ftr_put_key_string(own, "cause", "stack overflow");
}

static void write_event(void *argument)
{
    const struct writing *writing = argument;
    const struct ftr_delivery *delivery = writing->delivery;
    if (!ftr_process_is_traced() || (own_is_damaged && !ftr_delivery_start()))
        return;
    own_is_damaged = true;
    bool fault = ftr_signal_is_fault(delivery->signal);
    struct ftr_event event = ftr_event_begin(own, fault ? "crash" : "signal");
    ftr_put_key_name(own, "signal", ftr_signal_name(delivery->signal));
    if (fault)
        put_fault(delivery);
    else
        ftr_put_key_word(own, "fatal", FTR_TYPE(BOOL), writing->fatal);
    if (delivery->sender)
        ftr_put_key_int(own, "sender", delivery->sender);
    ftr_put_key_int(own, "thread", ftr_self ? ftr_self->number : -1);
    ftr_put_key_int(own, "tid", gettid());
    ftr_backtrace_put(own, writing->trace);
    if (writing->with_activity)
        ftr_put_activity(own);
    ftr_event_end(own, event);
    own_is_damaged = false;
    ftr_journal_heartbeat(false);
}

static void write_handled(void *argument)
{
    const struct ftr_delivery *delivery = argument;
    struct ftr_backtrace trace;
    ftr_backtrace_take(&trace, delivery->context, true);
    ftr_backtrace_drop_own(&trace);
    ftr_backtrace_add_python(&trace, 0);
    write_event(&(struct writing){delivery, &trace, .with_activity = true});
}

void ftr_delivery_note(const struct ftr_delivery *delivery)
{
    ftr_guard_run(write_handled, (void *)delivery, FTR_STEP_SECONDS);
}

static struct ftr_backtrace last_trace; /* of the thread that began the shutdown */

static void walk(void *delivery)
{
    ftr_backtrace_take(&last_trace, ((const struct ftr_delivery *)delivery)->context, true);
}

static void drop_own_frames(void *unused FTR_UNUSED)
{
    ftr_backtrace_drop_own(&last_trace);
}

static void add_python_frames(void *unused FTR_UNUSED)
{
    ftr_backtrace_add_python(&last_trace, 0);
}

static void print_plainly(void *argument)
{
    const struct ftr_delivery *delivery = argument;
    ftr_print_message(
        "crash: %s on %s, pid %d (no names: the journal or the fitrace command is out of reach)",
        ftr_signal_name(delivery->signal), ftr_journal_header()->host, getpid());
    if (has_address(delivery))
        ftr_print_message("  address 0x%" PRIxPTR, (uintptr_t)delivery->address);
    for (size_t i = 0; i < last_trace.count && i < PLAIN_FRAMES; i++) {
        const void *code = last_trace.frames[i].code;
        struct ftr_loaded file;
        if (ftr_loaded_find(code, &file))
            ftr_print_message("  #%zu %s+0x%" PRIxPTR, i,
                              file.name[0] ? file.name : program_invocation_name,
                              (uintptr_t)code - file.base);
        else
            ftr_print_message("  #%zu 0x%" PRIxPTR, i, (uintptr_t)code);
    }
}

void ftr_delivery_report(const struct ftr_delivery *delivery)
{
    sigset_t mask;
    ftr_block_signals(&mask);
    if (ftr_shutdown_begin()) {
        ftr_guard_run(walk, (void *)delivery, FTR_STEP_SECONDS);
        ftr_guard_run(drop_own_frames, NULL, FTR_STEP_SECONDS);
        ftr_guard_run(add_python_frames, NULL, FTR_STEP_SECONDS);
        if (delivery->signal == SIGABRT && !delivery->sender)
            ftr_exception_write_uncaught(&last_trace);
        struct writing writing = {delivery, &last_trace, .fatal = true, .with_activity = true};
        if (!ftr_guard_run(write_event, &writing, FTR_STEP_SECONDS)) {
            writing.with_activity = false;
            ftr_guard_run(write_event, &writing, FTR_STEP_SECONDS);
        }
        if (delivery->signal == SIGABRT)
            ftr_shutdown_run_abort_hooks();
        /* Only a fault is printed. A launcher sends SIGTERM to all the other ranks, whose reports
         * would bury the cause. */
        bool fault = ftr_signal_is_fault(delivery->signal);
        ftr_shutdown_finish(&(struct ftr_shutdown){fault ? "crash" : NULL, -1,
                                                   fault ? print_plainly : NULL, (void *)delivery});
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}
