/* The C library's own versions of the functions that fitrace interposes, and helpers for signals,
 * stacks and timers. */
#pragma once

#include "base/compiler.h"
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum ftr_libc_function {
    FTR_LIBC_SIGACTION,
    FTR_LIBC_SIGNAL,
    FTR_LIBC_SYSV_SIGNAL,
    FTR_LIBC_SIGINTERRUPT,
    FTR_LIBC_SIGALTSTACK,
    FTR_LIBC_PTHREAD_CREATE,
    FTR_LIBC_EXIT,
    FTR_LIBC_QUICK_EXIT,
    FTR_LIBC_FEXECVE,
    FTR_LIBC_EXECVE,
    FTR_LIBC_EXECVPE,
    FTR_LIBC_DLCLOSE,
    FTR_LIBC_ABORT, /* not interposed, but recognised on stacks */
    FTR_LIBC_FUNCTIONS
};

/* The next definition after libfitrace.so's. Safe in a signal handler once constructors, or
 * ftr_libc_find_all(), have run. */
void *ftr_libc(enum ftr_libc_function function);
void ftr_libc_find_all(void);

int ftr_libc_sigaction(int signal, const struct sigaction *action, struct sigaction *old);
int ftr_libc_sigaltstack(const stack_t *stack, stack_t *old);

void ftr_nap(void); /* a millisecond; not a cancellation point */
void ftr_block_signals(sigset_t *old);
sigset_t ftr_signal_set(int one, int other); /* they may be the same */

/* A stack with a guard page below it. Returns its lowest address, or NULL. */
void *ftr_stack_map(size_t size);
void ftr_stack_unmap(void *stack, size_t size);

/* The thread's CPU clock, as pthread_getcpuclockid() would give it. */
FTR_INLINE clockid_t ftr_cpu_clock(pid_t tid)
{
    return (clockid_t)(~(unsigned)tid << 3 | 6);
}

/* Sends a thread one signal once the clock has advanced by that much. Returns the timer, or -1. */
int ftr_timer_start(clockid_t clock, uint64_t nanoseconds, pid_t tid, int signal);
void ftr_timer_delete(int timer);
