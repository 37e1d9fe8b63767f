/* A signal that is pending in a system call ends that call early, so two things must hold.
 *
 * The signal is sent only while the thread is in user mode. It comes from a timer on the thread's
 * user time, which advances, and is checked, in a clock tick that has interrupted user code.
 *
 * The signal is never blocked, and so never waits for a later sigwait() or pselect(). It is the one
 * that glibc keeps for setuid(). A program can neither block, catch nor await that one, and
 * debuggers pass it on in silence. */
#include "record/samples/hold.h"

#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/proc.h"
#include "record/signals/altstack.h"
#include <errno.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
    SETXID_SIGNAL = 33,
    LONGEST_HOLD_NS = 100000000,
};

/* As rt_sigaction(2) takes it. The C library's sigaction() refuses this signal. */
struct kernel_action {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
};

static struct kernel_action glibc_action;
static _Atomic pid_t wanted, held;
static ucontext_t registers;
static pid_t asked;
static int timer;

static void wake_waiters(void)
{
    syscall(SYS_futex, &held, FUTEX_WAKE_PRIVATE, INT32_MAX);
}

/* It interrupts any code, the recorder's and a sanitizer's too, so it makes only system calls. */
__attribute__((no_sanitize("address", "thread"))) static void
stand_still(int signal, siginfo_t *info, void *context)
{
    if (info->si_code != SI_TIMER) {
        glibc_action.handler(signal, info, context);
        return;
    }
    int saved = errno;
    pid_t self = (pid_t)syscall(SYS_gettid), expected = self;
    if (atomic_compare_exchange_strong(&wanted, &expected, 0)) {
        registers.uc_mcontext = ((const ucontext_t *)context)->uc_mcontext;
        struct timespec end;
        syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &end);
        end = ftr_timespec((uint64_t)(end.tv_sec * FTR_SECOND + end.tv_nsec + LONGEST_HOLD_NS));
        held = self;
        wake_waiters();
        while (held == self && (syscall(SYS_futex, &held, FUTEX_WAIT_BITSET_PRIVATE, self, &end,
                                        NULL, FUTEX_BITSET_MATCH_ANY) == 0 ||
                                errno == EINTR))
            continue;
        atomic_compare_exchange_strong(&held, &self, 0);
    }
    errno = saved;
}

/* On a core with no regular tick, user time also advances on entry to the kernel. That is safe only
 * where CPU timers expire on the way back to user mode, as they do on both x86-64 and arm64 from
 * Linux 5.16 on. */
static bool may_expire_in_kernel(void)
{
    struct utsname system;
    char *rest;
    uname(&system);
    long major = strtol(system.release, &rest, 10);
    if (major > 5 || (major == 5 && strtol(rest + 1, NULL, 10) >= 16))
        return false;
    struct ftr_text cores = {0};
    ftr_read_small_file("/sys/devices/system/cpu/nohz_full", &cores);
    bool tickless = cores.data[0] >= '0' && cores.data[0] <= '9';
    ftr_text_free(&cores);
    return tickless;
}

/* glibc has installed its handler by the time that a second thread runs. */
static bool install(void)
{
    size_t mask_size = sizeof glibc_action.mask;
    if (may_expire_in_kernel() ||
        syscall(SYS_rt_sigaction, SETXID_SIGNAL, NULL, &glibc_action, mask_size) ||
        !(glibc_action.flags & SA_SIGINFO))
        return false;
    struct kernel_action own = glibc_action;
    own.handler = stand_still;
    own.flags |= SA_ONSTACK; /* a user-level thread's stack may be nearly full */
    /* Blocking the program's signals would divert them to its other threads. But with this one the
     * Boehm collector stops a thread, which must then be on its own stack. */
    own.mask = UINT64_C(1) << (SIGPWR - 1);
    return syscall(SYS_rt_sigaction, SETXID_SIGNAL, &own, NULL, mask_size) == 0;
}

bool ftr_hold_begin(pid_t tid)
{
    static bool tried, installed;
    if (!tried)
        installed = install();
    tried = true;
    clockid_t user_time = ftr_cpu_clock(tid) - 1; /* CPUCLOCK_VIRT in place of CPUCLOCK_SCHED */
    struct timespec tick;
    if (!installed || !ftr_altstacks_are_sound() || clock_getres(user_time, &tick))
        return false;
    wanted = asked = tid;
    /* The second tick, since a first that came while the timer was being set would be noticed only
     * in the next, wherever that finds the thread. */
    timer = ftr_timer_start(user_time, (uint64_t)tick.tv_nsec * 3 / 2, tid, SETXID_SIGNAL);
    return timer >= 0;
}

const ucontext_t *ftr_hold_await(uint64_t nanoseconds)
{
    struct timespec timeout = ftr_timespec(nanoseconds);
    pid_t now = held;
    if (now != asked)
        syscall(SYS_futex, &held, FUTEX_WAIT_PRIVATE, now, &timeout);
    return held == asked ? &registers : NULL;
}

bool ftr_hold_end(void)
{
    /* A thread that has taken up the request is about to stop, and must not be left standing. */
    if (!atomic_exchange(&wanted, 0) && held != asked)
        ftr_hold_await(LONGEST_HOLD_NS / 10);
    ftr_timer_delete(timer);
    bool stood = atomic_exchange(&held, 0) == asked;
    wake_waiters();
    return stood;
}
