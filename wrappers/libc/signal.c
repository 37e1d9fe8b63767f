/* The C library's ways to set a signal's action. Each ends in a call of its own sigaction() that
 * cannot be interposed, so each needs a wrapper. */
#include "record/runtime/libc.h"
#include "record/signals/actions.h"
#include "record/signals/altstack.h"

FTR_EXPORT int sigaction(int sig, const struct sigaction *act, struct sigaction *oact)
{
    struct ftr_action_change change;
    ftr_action_change_begin(&change, sig);
    int result = ftr_libc_sigaction(sig, act, oact);
    ftr_action_change_end(&change);
    return result;
}

static sighandler_t set_handler(enum ftr_libc_function function, int sig, sighandler_t handler)
{
    __typeof__(&signal) real = ftr_libc(function);
    struct ftr_action_change change;
    ftr_action_change_begin(&change, sig);
    sighandler_t old = real(sig, handler);
    ftr_action_change_end(&change);
    return old;
}

FTR_EXPORT sighandler_t signal(int sig, sighandler_t handler)
{
    return set_handler(FTR_LIBC_SIGNAL, sig, handler);
}

FTR_EXPORT __typeof__(signal) ssignal __attribute__((alias("signal"), nothrow, leaf));

FTR_EXPORT __typeof__(signal) bsd_signal __attribute__((alias("signal"), nothrow, leaf));

FTR_EXPORT sighandler_t sysv_signal(int sig, sighandler_t handler)
{
    return set_handler(FTR_LIBC_SYSV_SIGNAL, sig, handler);
}

/* What signal() means in a program compiled with -std=c11. */
FTR_EXPORT __typeof__(signal) __sysv_signal __attribute__((alias("sysv_signal"), nothrow, leaf));

FTR_EXPORT int siginterrupt(int sig, int interrupt)
{
    int (*real)(int, int) = ftr_libc(FTR_LIBC_SIGINTERRUPT);
    struct ftr_action_change change;
    ftr_action_change_begin(&change, sig);
    int result = real(sig, interrupt);
    ftr_action_change_end(&change);
    return result;
}

/* Not forwarded: it also reads and changes the signal mask, which is full during a change. */
FTR_EXPORT sighandler_t sigset(int sig, sighandler_t disp)
{
    sigset_t one, before;
    struct sigaction old, action = {.sa_handler = disp};
    bool hold = disp == SIG_HOLD;
    sigemptyset(&one);
    if (sigaddset(&one, sig) || sigaction(sig, hold ? NULL : &action, &old) ||
        sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &one, &before))
        return SIG_ERR;
    return sigismember(&before, sig) ? SIG_HOLD : old.sa_handler;
}

FTR_EXPORT int sigaltstack(const stack_t *ss, stack_t *oss)
{
    return ftr_altstack_change(ss, oss);
}
