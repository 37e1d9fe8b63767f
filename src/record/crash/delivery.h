/* Turns the delivery of a signal into a `crash` or `signal` event. Safe in a signal handler. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

struct ftr_delivery {
    const ucontext_t *context; /* on the stack, for as long as the handler runs */
    uintptr_t code, stack;     /* where it struck */
    void *address;
    int signal, reason; /* si_signo and si_code */
    pid_t sender;       /* 0 unless another process sent it */
};

bool ftr_delivery_start(void);

struct ftr_delivery ftr_delivery_of(const siginfo_t *info, const ucontext_t *context);
bool ftr_delivery_is_overflow(const struct ftr_delivery *delivery);

/* Writes the event of a signal that the program may survive. */
void ftr_delivery_note(const struct ftr_delivery *delivery);

/* Writes the event of a signal that ends the process, and takes the last steps. */
void ftr_delivery_report(const struct ftr_delivery *delivery);
