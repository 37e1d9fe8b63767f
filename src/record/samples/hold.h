/* Holds a running thread of the program for a moment, in a way that it cannot notice. For the live
 * thread, and for one thread at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <ucontext.h>

/* Asks the thread to stop once it is running its own code, and not a system call. False if that
 * cannot be done safely. Otherwise ftr_hold_end() must follow. */
bool ftr_hold_begin(pid_t tid);

/* The thread's registers, or NULL if it has not stopped within that time. */
const ucontext_t *ftr_hold_await(uint64_t nanoseconds);

/* True if the thread stood still until now. It does not wait long, since it may have a lock that
 * the caller needs. */
bool ftr_hold_end(void);
