#include "record/runtime/libc.h"

#include "record/runtime/clock.h"
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void *ftr_libc(enum ftr_libc_function function)
{
    static const char *const names[FTR_LIBC_FUNCTIONS] = {
        [FTR_LIBC_SIGACTION] = "sigaction",
        [FTR_LIBC_SIGNAL] = "signal",
        [FTR_LIBC_SYSV_SIGNAL] = "sysv_signal",
        [FTR_LIBC_SIGINTERRUPT] = "siginterrupt",
        [FTR_LIBC_SIGALTSTACK] = "sigaltstack",
        [FTR_LIBC_PTHREAD_CREATE] = "pthread_create",
        [FTR_LIBC_EXIT] = "_exit",
        [FTR_LIBC_QUICK_EXIT] = "quick_exit",
        [FTR_LIBC_FEXECVE] = "fexecve",
        [FTR_LIBC_EXECVE] = "execve",
        [FTR_LIBC_EXECVPE] = "execvpe",
        [FTR_LIBC_DLCLOSE] = "dlclose",
        [FTR_LIBC_ABORT] = "abort",
    };
    static void *_Atomic found[FTR_LIBC_FUNCTIONS];
    if (!found[function])
        found[function] = dlsym(RTLD_NEXT, names[function]);
    return found[function];
}

/* Looks the functions up ahead of time, since a first use may come in a signal handler or after
 * vfork(), where dlsym() is not safe. pthread_create() is never called there, and before glibc 2.34
 * its library may not be loaded yet. */
__attribute__((constructor)) void ftr_libc_find_all(void)
{
    for (enum ftr_libc_function function = 0; function < FTR_LIBC_FUNCTIONS; function++)
        if (function != FTR_LIBC_PTHREAD_CREATE)
            ftr_libc(function);
}

int ftr_libc_sigaction(int signal, const struct sigaction *action, struct sigaction *old)
{
    return ((__typeof__(&sigaction))ftr_libc(FTR_LIBC_SIGACTION))(signal, action, old);
}

int ftr_libc_sigaltstack(const stack_t *stack, stack_t *old)
{
    return ((__typeof__(&sigaltstack))ftr_libc(FTR_LIBC_SIGALTSTACK))(stack, old);
}

void ftr_nap(void)
{
    syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = FTR_SECOND / 1000}, NULL);
}

void ftr_block_signals(sigset_t *old)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, old);
}

sigset_t ftr_signal_set(int one, int other)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, one);
    sigaddset(&set, other);
    return set;
}

void *ftr_stack_map(size_t size)
{
    size_t page = (size_t)getpagesize();
    char *guard = mmap(NULL, page + size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (guard == MAP_FAILED)
        return NULL;
    mprotect(guard, page, PROT_NONE);
    return guard + page;
}

void ftr_stack_unmap(void *stack, size_t size)
{
    size_t page = (size_t)getpagesize();
    munmap((char *)stack - page, page + size);
}

/* System calls, since the library's timer_create() may allocate, and is in librt before 2.34. */
int ftr_timer_start(clockid_t clock, uint64_t nanoseconds, pid_t tid, int signal)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal};
    event._sigev_un._tid = tid;
    struct itimerspec when = {.it_value = ftr_timespec(nanoseconds)};
    int timer;
    if (syscall(SYS_timer_create, clock, &event, &timer))
        return -1;
    syscall(SYS_timer_settime, timer, 0, &when, NULL);
    return timer;
}

void ftr_timer_delete(int timer)
{
    if (timer >= 0)
        syscall(SYS_timer_delete, timer);
}
