#include "record/watch/watchpoint.h"

#include "record/encoding/values.h"
#include "record/loader/loaded.h"
#include "record/runtime/libc.h"
#include "record/signals/actions.h"
#include "record/signals/other_threads.h"
#include "record/watch/instruction.h"
#include "record/watch/load_need.h"
#include <errno.h>
#include <fcntl.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    STACK_REACH = 64 << 20,
    MAX_HITS = 24,     /* each costs microseconds, and a loop may hit a million times */
    STRING_REACH = 512 /* how far beyond a string the C library's functions may load */
};

static struct ftr_watchpoint *_Atomic points; /* all that were ever opened */
static _Atomic int hit_signal;
static struct sigaction former_action;

void ftr_watchpoint_clear(struct ftr_watchpoint *point)
{
    if (atomic_exchange(&point->hits_left, 0) > 0)
        ioctl(point->descriptor, PERF_EVENT_IOC_DISABLE, 0);
}

/* memcpy() loads only what it copies, however wide its loads are. */
static bool is_in_memcpy(const void *code)
{
    static void *(*volatile const copiers[])(void *, const void *, size_t) = {memcpy, memmove};
    uintptr_t function = ftr_function_start(code);
    return function == (uintptr_t)copiers[0] || function == (uintptr_t)copiers[1];
}

static bool is_in_c_library(const void *code)
{
    struct ftr_loaded file;
    return ftr_loaded_find(code, &file) && ftr_has_prefix_of("libc.so ld-", basename(file.name));
}

/* A compiler knows that it is safe to load such a variable, so it often does that early. */
static bool is_static_or_on_stack(uintptr_t address)
{
    struct ftr_loaded file;
    return address - (uintptr_t)&file < STACK_REACH ||
           ftr_loaded_find((const void *)address, &file); // NOLINT(performance-no-int-to-ptr)
}

/* Whether the program meant to load a byte between the watchpoint's bounds. */
static bool is_meant(const struct ftr_watchpoint *point, struct ftr_instruction load,
                     const ucontext_t *context)
{
    const void *code = (const void *)FTR_CONTEXT_PC(context); // NOLINT(performance-no-int-to-ptr)
    if (load.kind == FTR_UNSURE_ACCESS)
        return false;
    if (is_in_memcpy(code))
        return true;
    if (is_in_c_library(code))
        return load.kind == FTR_SCALAR_LOAD ||
               (load.start >= point->start + STRING_REACH && load.end <= point->end);
    if (load.kind == FTR_VECTOR_LOAD && (load.start < point->start || load.end > point->end))
        return false;
    enum ftr_load_need need = load.code ? ftr_load_need_of(load.code, context) : FTR_NEED_UNKNOWN;
    return need == FTR_NEED_CERTAIN ||
           (need == FTR_NEED_UNKNOWN && !is_static_or_on_stack(point->address));
}

/* A signal that was blocked at the hit arrives after the system call that unblocks it. */
static bool has_come_late(const uint8_t *code)
{
    return ftr_is_readable((uintptr_t)code - 2) && code[-2] == 0x0f && code[-1] == 0x05;
}

/* Returns false if the watchpoint has done its work. */
static bool judge(struct ftr_watchpoint *point, struct ftr_thread *thread,
                  const ucontext_t *context)
{
    const void *code = (const void *)FTR_CONTEXT_PC(context); // NOLINT(performance-no-int-to-ptr)
    if (thread->busy || thread->top != thread->frames || has_come_late(code))
        return true;
    struct ftr_instruction instruction =
        ftr_instruction_before(context, point->address, point->size);
    struct ftr_hit hit = {.is_store = instruction.kind == FTR_PLAIN_STORE};
    if (point->stores_only) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        hit.kept_value = memcmp((const void *)point->address, &point->value, point->size) == 0;
        hit.is_store |= !hit.kept_value;
    }
    if (!hit.is_store && (point->stores_only || !is_meant(point, instruction, context)))
        return true;
    ftr_backtrace_take(&hit.trace, context, true);
    ftr_backtrace_add_python(&hit.trace, 0);
    hit.trace.exact[0] = false; /* the instruction is the one before */
    return point->on_hit(point, thread, &hit);
}

static void handle(int signal FTR_UNUSED, siginfo_t *info, void *context)
{
    struct ftr_thread *thread = ftr_self;
    if (info->si_code != POLL_IN || !thread)
        return;
    int saved = errno;
    for (struct ftr_watchpoint *point = points; point; point = point->next) {
        int left = point->hits_left;
        if (point->descriptor != info->si_fd || point->tid != thread->tid || left <= 0)
            continue;
        if (left == 1 || ftr_tracing == FTR_TRACING_OFF || !judge(point, thread, context))
            ftr_watchpoint_clear(point);
        else
            atomic_compare_exchange_strong(&point->hits_left, &left, left - 1);
    }
    errno = saved;
}

/* The program may have closed the descriptor, and opened something else. */
static bool is_open(const struct ftr_watchpoint *point)
{
    uint64_t id;
    return point->tid && ioctl(point->descriptor, PERF_EVENT_IOC_ID, &id) == 0 &&
           id == point->event_id;
}

/* The program wants the signal for itself, so hits move to another. */
static void give_signal_back(void)
{
    int old = hit_signal;
    struct sigaction old_action = former_action;
    hit_signal = ftr_signal_borrow(handle, &former_action);
    for (struct ftr_watchpoint *point = points; point; point = point->next) {
        if (!hit_signal)
            ftr_watchpoint_clear(point);
        else if (is_open(point))
            fcntl(point->descriptor, F_SETSIG, hit_signal);
    }
    ftr_signal_return(old, &old_action);
    ftr_action_lend(hit_signal, give_signal_back);
}

/* SIGURG is best, since debuggers do not stop for it and by default it does nothing. */
static void take_signal(void)
{
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&action.sa_mask);
    if (ftr_libc_sigaction(SIGURG, NULL, &former_action) == 0 &&
        former_action.sa_handler == SIG_DFL && ftr_libc_sigaction(SIGURG, &action, NULL) == 0)
        hit_signal = SIGURG;
    else
        hit_signal = ftr_signal_borrow(handle, &former_action);
    ftr_action_lend(hit_signal, give_signal_back);
}

static const char *explain(int error)
{
    switch (error) {
    case EACCES:
    case EPERM:
        return "perf_event_open is forbidden, by kernel.perf_event_paranoid or by a container";
    case ENOSPC:
        return "a debugger or a profiler has the processor's watchpoints";
    case EMFILE:
    case ENFILE:
        return "there are too many open files";
    default:
        return "this kernel or virtual machine has no hardware watchpoints";
    }
}

static const char *open_event(struct ftr_watchpoint *point, struct perf_event_attr *event)
{
    if (is_open(point)) /* for a thread that has ended */
        close(point->descriptor);
    int descriptor = (int)syscall(SYS_perf_event_open, event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (descriptor < 0)
        return explain(errno);
    struct f_owner_ex owner = {F_OWNER_TID, ftr_self->tid};
    fcntl(descriptor, F_SETOWN_EX, &owner);
    fcntl(descriptor, F_SETSIG, hit_signal);
    fcntl(descriptor, F_SETFL, O_ASYNC);
    ioctl(descriptor, PERF_EVENT_IOC_ID, &point->event_id);
    bool is_listed = point->tid;
    point->descriptor = descriptor;
    point->tid = owner.pid;
    if (!is_listed) {
        point->next = points;
        points = point;
    }
    return NULL;
}

const char *ftr_watchpoint_set(struct ftr_watchpoint *point)
{
#ifndef __x86_64__
    /* Elsewhere a hit comes before its instruction, which then hits again after the signal. */
    return "fitrace has watchpoints on x86-64 only";
#endif
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, take_signal);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    if (!hit_signal || sigismember(&blocked, hit_signal))
        return "the program blocks or uses the signals that could tell of a hit";
    struct perf_event_attr event = {
        .type = PERF_TYPE_BREAKPOINT,
        .size = sizeof event,
        .sample_period = 1,
        .exclude_kernel = true,
        .exclude_hv = true,
        .bp_type = point->stores_only ? HW_BREAKPOINT_W : HW_BREAKPOINT_RW,
        .bp_addr = point->address,
        .bp_len = point->size,
    };
    bool moved = point->tid == ftr_self->tid &&
                 ioctl(point->descriptor, PERF_EVENT_IOC_MODIFY_ATTRIBUTES, &event) == 0;
    const char *failure = moved ? NULL : open_event(point, &event);
    point->hits_left = failure ? 0 : MAX_HITS;
    return failure;
}

void ftr_hit_put(struct ftr_thread *thread, const struct ftr_hit *hit)
{
    ftr_put_key_name(thread, "access", hit->is_store ? "store" : "load");
    ftr_backtrace_put(thread, &hit->trace);
}
