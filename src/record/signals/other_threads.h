/* Reaches the program's other threads by a signal. */
#pragma once

#include <signal.h>

/* Takes a real-time signal that the program does not use. Returns it, or 0. */
int ftr_signal_borrow(void (*handler)(int, siginfo_t *, void *), struct sigaction *old);
void ftr_signal_return(int signal, const struct sigaction *old);

/* Holds every other thread that takes signals, so that a dying process gets no further than it
 * would have untraced. Safe in a signal handler. */
void ftr_other_threads_hold(void);
void ftr_other_threads_release(void);
