/* Reads the interpreter's memory without its lock. That memory may be freed meanwhile: another
 * thread may move on, and Python frees the states of its daemon threads when it ends. So a fault
 * while reading only ends the reading. All of this is safe in a signal handler. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <ucontext.h>

/* False if `read` faulted, which it must not do while it holds a lock. Makes no system call, so
 * SIGSEGV must be unblocked. */
bool ftr_python_try(void (*read)(void *argument), void *argument);

/* The same for any thread and any signal mask. Keeps errno. */
bool ftr_python_try_anywhere(void (*read)(void *argument), void *argument);

/* For the signal handler: does not return if the signal is such a fault. */
void ftr_python_catch(const siginfo_t *info, const ucontext_t *context);

/* Copies a str as UTF-8, as far as it fits with a NUL, and returns the size without that. Bytes of
 * a file name that were no UTF-8 become those bytes again. Any other object gives "". */
size_t ftr_python_text(const char *object, char *out, size_t room);
