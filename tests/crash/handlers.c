/* Programs with signal handlers of their own. What they print must not depend on the tracer.
 * Usage: handlers CASE [early|late] [init]: the handler is set before or after the first MPI call,
 * which is MPI_Init only if asked for, since that brings the library's handlers in. */
#define _GNU_SOURCE 1
#include <errno.h>
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* The C library adds this to every action that it sets. */
#define RESTORER_FLAG 0x4000000

static volatile char *page;
static volatile sig_atomic_t hits;
static sigjmp_buf escape;
static struct sigaction previous;

static void touch(void)
{
    mprotect((void *)page, 1, PROT_NONE);
    *page = 1; /* the fault */
}

static void repair(int signal, siginfo_t *info, void *context)
{
    volatile char roomy[1 << 20]; /* more than any alternate stack */
    memset((void *)roomy, signal, sizeof roomy);
    hits += info->si_addr == page && context;
    mprotect((void *)page, 1, PROT_READ | PROT_WRITE);
}

static void jump(int signal)
{
    hits++;
    siglongjmp(escape, signal);
}

static void count(int signal)
{
    hits += signal > 0;
}

static void reraise(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void chain(int signal)
{
    sigaction(signal, &previous, NULL);
    raise(signal);
}

static void give_up(int signal)
{
    exit(signal + 1);
}

static void give_up_at_once(int signal)
{
    _exit(signal + 2);
}

static void end_well(int signal)
{
    _exit(signal ? 0 : 1);
}

static void call_abort(int signal)
{
    if (signal)
        abort();
}

static void touch_often(void)
{
    for (volatile int i = 0; i < 100; i++)
        if (!sigsetjmp(escape, 1))
            touch();
}

static void recover_then_fail(void)
{
    touch_often();
    exit(5);
}

static void recover_then_abort(void)
{
    touch_often();
    abort(); /* the abort */
}

static void raise_abort(void)
{
    raise(SIGABRT);
}

static void raise_term(void)
{
    errno = EDOM;
    kill(getpid(), SIGTERM);
    while (!hits)
        continue;
    printf("errno %d\n", errno);
}

static void interrupt(void)
{
    raise(SIGINT);
}

static void ignore_across_exec(void)
{
    raise(SIGTERM);
    execlp("sh", "sh", "-c", "kill -TERM $$; echo survived", NULL);
}

static void crash_in_child(void)
{
    int status;
    if (fork() == 0)
        touch();
    wait(&status);
    printf("child status %d\n", WTERMSIG(status));
}

/* As Python's subprocess does. The child shares the parent's memory. */
static void reset_after_vfork(void)
{
    /* NOLINTNEXTLINE(bugprone-unsafe-functions) */
    if (vfork() == 0) {
        signal(SIGSEGV, SIG_DFL);
        _exit(0);
    }
    wait(NULL);
    touch_often();
}

static void show(const char *what, int number, sighandler_t returned)
{
    struct sigaction now;
    sigaction(number, NULL, &now);
    printf("%s: was %d, is %d, flags %x, mask %d %d\n", what,
           returned == count ? 9 : (int)(long)returned,
           now.sa_handler == count ? 9 : (int)(long)now.sa_handler, now.sa_flags & ~RESTORER_FLAG,
           sigismember(&now.sa_mask, number), sigismember(&now.sa_mask, SIGUSR2));
}

static void look_around(void)
{
    static const int numbers[] = {SIGSEGV, SIGABRT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        int number = numbers[i];
        show("at first", number, NULL);
        show("signal", number, signal(number, count));
        siginterrupt(number, 1);
        show("siginterrupt", number, NULL);
        show("sysv_signal", number, sysv_signal(number, count));
        raise(number);
        show("after one shot", number, NULL);
        show("hold", number, sigset(number, SIG_HOLD));
        show("sigset", number, sigset(number, count));
        sigignore(number);
        show("sigignore", number, NULL);
        show("ssignal", number, ssignal(number, SIG_DFL));
    }
    static char own[1 << 16];
    stack_t stack;
    sigaltstack(&(stack_t){.ss_sp = own, .ss_size = sizeof own}, &stack);
    printf("stack %d %zu\n", stack.ss_flags, stack.ss_size);
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, &stack);
    printf("stack %d %zu\n", stack.ss_flags, stack.ss_size);
    sigaltstack(NULL, &stack);
    printf("stack %d %zu\n", stack.ss_flags, stack.ss_size);
}

static void *exit_soon(void *unused)
{
    while (access("go", F_OK) != 0)
        usleep(1000);
    exit(unused != NULL);
}

static void crash_beside_exit(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, exit_soon, NULL);
    touch();
}

static const struct {
    const char *name;
    int signal, flags;
    void *handler;
    void (*act)(void);
} cases[] = {
    {"repair", SIGSEGV, SA_SIGINFO, repair, touch_often},
    {"jump", SIGSEGV, 0, jump, touch_often},
    {"jump-then-fail", SIGSEGV, SA_ONSTACK, jump, recover_then_fail},
    {"jump-then-abort", SIGSEGV, SA_ONSTACK, jump, recover_then_abort},
    {"vfork", SIGSEGV, 0, jump, reset_after_vfork},
    {"end-well", SIGSEGV, 0, end_well, touch},
    {"survive-abort", SIGABRT, 0, count, raise_abort},
    {"child", SIGCHLD, 0, SIG_DFL, crash_in_child},
    {"look", SIGCHLD, 0, SIG_DFL, look_around},
    {"term", SIGTERM, 0, count, raise_term},
    {"interrupt", SIGCHLD, 0, SIG_DFL, interrupt},
    {"ignore", SIGTERM, 0, SIG_IGN, ignore_across_exec},
    {"reraise", SIGSEGV, 0, reraise, touch},
    {"chain", SIGSEGV, SA_NODEFER | SA_ONSTACK, chain, touch},
    {"one-shot", SIGSEGV, (int)SA_RESETHAND, count, touch},
    {"exit", SIGSEGV, 0, give_up, touch},
    {"_exit", SIGSEGV, 0, give_up_at_once, touch},
    {"abort", SIGSEGV, 0, call_abort, touch},
    {"return-to-abort", SIGABRT, 0, count, abort},
    {"no-child", SIGCHLD, 0, end_well, touch},
    {"beside-exit", SIGCHLD, 0, SIG_DFL, crash_beside_exit},
};

int main(int argc, char **argv)
{
    size_t at = 0;
    while (strcmp(cases[at].name, argv[1]) != 0)
        at++;
    struct sigaction action = {.sa_handler = cases[at].handler, .sa_flags = cases[at].flags};
    int early = argc > 2 && strcmp(argv[2], "early") == 0, init = argc > 3, flag;
    setvbuf(stdout, NULL, _IONBF, 0);
    page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (early)
        sigaction(cases[at].signal, &action, &previous);
    if (init)
        MPI_Init(NULL, NULL);
    MPI_Get_version(&flag, &flag);
    if (!early)
        sigaction(cases[at].signal, &action, &previous);
    cases[at].act(); /* the act */
    printf("%d hits\n", hits);
    return init ? MPI_Finalize() : 0;
}
