#include "record/signals/other_threads.h"

#include "record/runtime/libc.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int ftr_signal_borrow(void (*handler)(int, siginfo_t *, void *), struct sigaction *old)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&action.sa_mask);
    /* Programs use the lowest real-time signals first, and Valgrind and qemu reserve the highest.
     */
    for (int signal = SIGRTMAX - 3; signal > SIGRTMIN; signal--)
        if (ftr_libc_sigaction(signal, NULL, old) == 0 && old->sa_handler == SIG_DFL &&
            ftr_libc_sigaction(signal, &action, NULL) == 0)
            return signal;
    return 0;
}

void ftr_signal_return(int signal, const struct sigaction *old)
{
    /* Ignoring a signal discards it wherever it is still pending. */
    ftr_libc_sigaction(signal, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    ftr_libc_sigaction(signal, old, NULL);
}

static _Atomic bool holding;

static void hold(int signal FTR_UNUSED, siginfo_t *info FTR_UNUSED, void *context FTR_UNUSED)
{
    int saved = errno;
    while (holding)
        ftr_nap();
    errno = saved;
}

void ftr_other_threads_hold(void)
{
    struct sigaction old;
    int signal = ftr_signal_borrow(hold, &old);
    int folder = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    holding = true;
    _Alignas(struct dirent64) char entries[4096];
    for (long size;
         signal && (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;)
        for (long at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            long tid = strtol(((struct dirent64 *)(entries + at))->d_name, NULL, 10);
            if (tid > 0 && tid != gettid())
                syscall(SYS_tgkill, getpid(), tid, signal);
        }
    close(folder);
}

void ftr_other_threads_release(void)
{
    holding = false;
}
