#include "record/signals/actions.h"

#include "format/schema.h"
#include "record/loader/loaded.h"
#include "record/runtime/libc.h"
#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum {
    VERSIONS = 4
};

/* A handler reads the current version without a lock, while a change fills the next. */
static struct watched {
    const char *name;
    int signal;
    bool fault;
    bool only_default; /* programs use it in their work, so their handlers get it directly */
    _Atomic unsigned current;
    struct ftr_action versions[VERSIONS];
} watched[] = {
    {.name = "SIGSEGV", .signal = SIGSEGV, .fault = true},
    {.name = "SIGBUS", .signal = SIGBUS, .fault = true},
    {.name = "SIGFPE", .signal = SIGFPE, .fault = true},
    {.name = "SIGILL", .signal = SIGILL, .fault = true},
    {.name = "SIGABRT", .signal = SIGABRT, .fault = true},
    {.name = "SIGTERM", .signal = SIGTERM},
    {.name = "SIGINT", .signal = SIGINT},
    {.name = "SIGXCPU", .signal = SIGXCPU},
    {.name = "SIGTRAP", .signal = SIGTRAP, .fault = true, .only_default = true},
    {.name = "SIGSYS", .signal = SIGSYS, .fault = true, .only_default = true},
    {.name = "SIGHUP", .signal = SIGHUP, .only_default = true},
    {.name = "SIGQUIT", .signal = SIGQUIT, .only_default = true},
    {.name = "SIGPIPE", .signal = SIGPIPE, .only_default = true},
    {.name = "SIGALRM", .signal = SIGALRM, .only_default = true},
    {.name = "SIGUSR1", .signal = SIGUSR1, .only_default = true},
    {.name = "SIGUSR2", .signal = SIGUSR2, .only_default = true},
    {.name = "SIGXFSZ", .signal = SIGXFSZ, .only_default = true},
    {.name = "SIGVTALRM", .signal = SIGVTALRM, .only_default = true},
    {.name = "SIGPROF", .signal = SIGPROF, .only_default = true},
};

static ftr_handler *own_handler;
static _Atomic pid_t owner;
static atomic_flag changing = ATOMIC_FLAG_INIT; /* held with all signals blocked */

static _Atomic int lent_signal;
static void (*return_lent)(void);

static struct watched *find(int signal)
{
    for (size_t i = 0; i < FTR_COUNT(watched); i++)
        if (watched[i].signal == signal)
            return &watched[i];
    return NULL;
}

bool ftr_actions_active(void)
{
    return owner && owner == getpid();
}

bool ftr_signal_is_fault(int signal)
{
    const struct watched *entry = find(signal);
    return entry && entry->fault;
}

const char *ftr_signal_name(int signal)
{
    const struct watched *entry = find(signal);
    return entry ? entry->name : NULL;
}

struct ftr_action ftr_action_get(int signal)
{
    const struct watched *entry = find(signal);
    return entry ? entry->versions[entry->current % VERSIONS] : (struct ftr_action){0};
}

bool ftr_action_is_installed(int signal)
{
    struct sigaction action;
    return ftr_libc_sigaction(signal, NULL, &action) == 0 && action.sa_sigaction == own_handler;
}

/* These print a backtrace and end the process. They use the heap and may never get that far, so
 * fitrace reports first. */
static bool is_crash_printer(const void *handler)
{
    struct ftr_loaded file;
    if (!ftr_loaded_find(handler, &file))
        return false;
    const char *slash = strrchr(file.name, '/'), *name = slash ? slash + 1 : file.name;
    return ftr_has_prefix_of("libopen-pal. libucs. libgfortran. libinfinipath. libpsm2. libasan.",
                             name);
}

static bool is_function(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

static void install(int signal, const struct ftr_action *action)
{
    struct watched *entry = find(signal);
    if (!entry)
        return;
    entry->versions[(entry->current + 1) % VERSIONS] = *action;
    entry->current++;
    if (action->program.sa_handler == SIG_IGN)
        return; /* stays so in the kernel, and across exec */
    if (entry->only_default && is_function(&action->program))
        return;

    struct sigaction own = action->program;
    if (!is_function(&own)) {
        sigfillset(&own.sa_mask);
        own.sa_flags = SA_RESTART | (entry->fault ? SA_ONSTACK : 0);
    }
    own.sa_sigaction = own_handler;
    own.sa_flags &= (int)~SA_RESETHAND;
    own.sa_flags |= SA_SIGINFO | (action->borrows_stack ? SA_ONSTACK : 0);
    ftr_libc_sigaction(signal, &own, NULL);
}

/* Saves the action in the kernel as the program's, and installs fitrace's handler over it. */
static void adopt(int signal)
{
    struct ftr_action action = {0}, before = ftr_action_get(signal);
    if (ftr_libc_sigaction(signal, NULL, &action.program) ||
        action.program.sa_sigaction == own_handler)
        return;
    if (is_function(&action.program)) {
        action.borrows_stack = signal == SIGSEGV && !(action.program.sa_flags & SA_ONSTACK);
        if (action.program.sa_handler == before.program.sa_handler)
            action.final = before.final;
        else if (ftr_signal_is_fault(signal) && (before.final || !is_function(&before.program)))
            /* A crash printer that replaces a handler of the program's may pass the fault on to it,
             * so it counts as final only if there was none. */
            action.final = is_crash_printer((const void *)action.program.sa_handler);
    }
    install(signal, &action);
}

static void lock(sigset_t *mask)
{
    ftr_block_signals(mask);
    while (atomic_flag_test_and_set(&changing))
        ftr_nap();
}

static void unlock(const sigset_t *mask)
{
    atomic_flag_clear(&changing);
    pthread_sigmask(SIG_SETMASK, mask, NULL);
}

void ftr_actions_start(ftr_handler *handler)
{
    sigset_t mask;
    lock(&mask);
    own_handler = handler;
    owner = getpid();
    for (size_t i = 0; i < FTR_COUNT(watched); i++)
        adopt(watched[i].signal);
    unlock(&mask);
}

void ftr_action_uninstall(int signal)
{
    struct ftr_action action = ftr_action_get(signal);
    ftr_libc_sigaction(signal, &action.program, NULL);
}

void ftr_action_lend(int signal, void (*give_back)(void))
{
    return_lent = give_back;
    lent_signal = signal;
}

void ftr_action_change_begin(struct ftr_action_change *change, int signal)
{
    change->signal = 0;
    int saved = errno;
    if (signal && signal == lent_signal && ftr_actions_active() && atomic_exchange(&lent_signal, 0))
        return_lent();
    errno = saved;
    if (!owner || !find(signal))
        return;
    /* A child gets its own action back. After vfork() the table and the lock are the parent's. */
    if (ftr_actions_active()) {
        change->signal = signal;
        lock(&change->mask);
    }
    if (ftr_action_is_installed(signal))
        ftr_action_uninstall(signal);
    errno = saved;
}

void ftr_action_change_end(const struct ftr_action_change *change)
{
    if (!change->signal)
        return;
    int saved = errno;
    adopt(change->signal);
    unlock(&change->mask);
    errno = saved;
}

void ftr_action_return_stack(int signal)
{
    sigset_t mask;
    lock(&mask);
    struct ftr_action action = ftr_action_get(signal);
    action.borrows_stack = false;
    install(signal, &action);
    unlock(&mask);
}
