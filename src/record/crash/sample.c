#include "record/crash/sample.h"

#include "record/crash/unwind.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/proc.h"
#include "record/signals/other_threads.h"
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum sample_state {
    SAMPLE_IDLE,
    SAMPLE_WANTED,
    SAMPLE_WALKING,
    SAMPLE_TAKEN,
};

static struct {
    _Atomic enum sample_state state;
    _Atomic pid_t tid;
    struct ftr_backtrace trace;
} sample;

static bool change_state(enum sample_state from, enum sample_state to)
{
    return atomic_compare_exchange_strong(&sample.state, &from, to);
}

static void take_sample(int signal FTR_UNUSED, siginfo_t *info FTR_UNUSED, void *context)
{
    if (sample.tid != gettid() || !change_state(SAMPLE_WANTED, SAMPLE_WALKING))
        return;
    int saved = errno;
    ftr_backtrace_take(&sample.trace, context, true);
    sample.state = SAMPLE_TAKEN;
    errno = saved;
}

/* For a sleeping thread the kernel gives a line that ends in its stack pointer and its position. */
static bool read_sleep(pid_t tid, char *line, size_t size)
{
    return ftr_read_thread_file(tid, "syscall", line, size) && strchr(line, ' ');
}

/* Walks a sleeping thread's stack from outside, because a signal would end the sleep with EINTR.
 * The walk stops at a frame that depends on a register which no inner frame has saved. */
static bool walk_sleeper(pid_t tid, struct ftr_backtrace *trace)
{
    char line[256], again[sizeof line];
    if (!read_sleep(tid, line, sizeof line))
        return false;
    const char *code = strrchr(line, ' '), *stack = memrchr(line, ' ', (size_t)(code - line));
    if (!stack)
        return false;
    ucontext_t context = {0};
    FTR_CONTEXT_PC(&context) = (greg_t)strtoull(code, NULL, 16);
    FTR_CONTEXT_SP(&context) = (greg_t)strtoull(stack, NULL, 16);
    ftr_backtrace_take(trace, &context, false);
    if (read_sleep(tid, again, sizeof again) && strcmp(line, again) == 0)
        return true;
    trace->count = 0;
    return false;
}

static bool passes_through(const struct ftr_backtrace *trace, const struct ftr_site *site)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->frames[i].code == site->caller)
            return true;
    return false;
}

/* The site of the thread's outermost call, or NULL. */
static const struct ftr_site *current_call(const struct ftr_thread *thread)
{
    return __atomic_load_n(&thread->top, __ATOMIC_ACQUIRE) == thread->frames
               ? NULL
               : thread->frames[1].site;
}

/* Has the thread walk its own stack. A timer on its CPU clock sends the signal while it runs, so no
 * sleep is cut short. A thread that sleeps in an MPI call is woken, since MPI hides EINTR. */
static bool ask(const struct ftr_thread *thread, pid_t tid, bool wake, struct ftr_backtrace *trace)
{
    struct sigaction old;
    /* An earlier thread may still be walking. */
    int signal = sample.state == SAMPLE_WALKING ? 0 : ftr_signal_borrow(take_sample, &old);
    if (!signal)
        return false;
    sample.tid = tid;
    sample.state = SAMPLE_WANTED;
    bool sent = false, taken = false;
    int timer = -1;
    for (uint64_t end = ftr_monotonic_ns() + FTR_SECOND; !taken && ftr_monotonic_ns() < end;) {
        if (!sent && current_call(thread)) {
            if (wake)
                syscall(SYS_tgkill, getpid(), tid, signal);
            else
                timer = ftr_timer_start(ftr_cpu_clock(tid), 1, tid, signal);
            sent = true;
        }
        ftr_nap();
        taken = sample.state == SAMPLE_TAKEN;
    }
    ftr_timer_delete(timer);
    ftr_signal_return(signal, &old);
    if (taken)
        *trace = sample.trace;
    change_state(SAMPLE_WANTED, SAMPLE_IDLE);
    return taken;
}

void ftr_put_backtrace_of(struct ftr_thread *out, const struct ftr_thread *thread,
                          const struct ftr_site *site)
{
    struct ftr_backtrace trace = {0};
    pid_t tid = thread->tid;
    bool asleep = walk_sleeper(tid, &trace);
    const struct ftr_site *call = current_call(thread);
    bool whole = asleep && (!call || passes_through(&trace, call));
    if (!whole) {
        bool wake = asleep && strncmp(call->function->name, "MPI_", strlen("MPI_")) == 0;
        whole = (wake || !asleep) && ask(thread, tid, wake, &trace);
    }
    if (!whole && !asleep && !current_call(thread))
        whole = walk_sleeper(tid, &trace);
    if (!whole) {
        ftr_backtrace_add(&trace, (struct ftr_stack_frame){.code = site->caller}, false);
        trace.cut = true;
    }
    ftr_backtrace_drop_own(&trace);
    ftr_backtrace_put(out, &trace);
}
