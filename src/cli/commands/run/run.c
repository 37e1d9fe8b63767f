/* fitrace run: starts a command under the tracer. Once it is loaded, the library itself gets past
 * the launcher, so that this also works when the command is a script. */
#include "base/find.h"
#include "base/io.h"
#include "base/settings/options.h"
#include "cli/commands/commands.h"
#include "cli/commands/run/closing.h"
#include "cli/commands/run/signal_probe.h"
#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CANNOT_EXECUTE = 126, /* as shells have them */
    NOT_FOUND = 127,
    SIGNALLED = 128,
    CONCLUDED = 64, /* is added to conclude()'s result, which sets it apart from an early exit */
};

/* The library of this very installation, wherever that has been moved. */
static char *find_library(void)
{
    char *prefix = realpath("/proc/self/exe", NULL);
    if (!prefix)
        ftr_fail("cannot find this program's folder: %s", strerror(errno));
    *strrchr(prefix, '/') = '\0';
    glob_t found = ftr_find_below(prefix, strlen(prefix), "/../{lib,lib64,lib/*}/" FTR_LIBRARY, 0);
    char *library = found.gl_pathc ? realpath(found.gl_pathv[0], NULL) : NULL;
    if (!library)
        ftr_fail("cannot find " FTR_LIBRARY " in %s/../lib; keep bin and lib side by side", prefix);
    globfree(&found);
    free(prefix);
    return library;
}

static void append_to(const char *variable, const char *entry)
{
    const char *old = getenv(variable);
    char *list = old && *old ? ftr_format("%s:%s", old, entry) : ftr_strdup(entry);
    setenv(variable, list, 1);
    free(list);
}

/* The heap's library must come before another allocator, and a sanitizer's runtime before all. */
static void preload(const char *folder, const char *name, bool goes_first)
{
    const char *old = getenv("LD_PRELOAD");
    if (old && strstr(old, name))
        return;
    if (strchr(folder, ':'))
        ftr_fail("the loader cannot take %s/%s, as it holds a colon; move the installation", folder,
                 name);
    bool has_space = strchr(folder, ' ');
    char *entry = has_space ? ftr_strdup(name) : ftr_format("%s/%s", folder, name);
    char *list = goes_first && old && *old && fnmatch("*san[-.]*", old, 0) != 0
                     ? ftr_format("%s:%s", entry, old)
                     : NULL;
    if (list)
        setenv("LD_PRELOAD", list, 1);
    else
        append_to("LD_PRELOAD", entry);
    if (has_space)
        append_to("LD_LIBRARY_PATH", folder);
    free(list);
    free(entry);
}

static void preload_all(char *library, bool is_checked)
{
    const char *setting = getenv("FITRACE_CHECK");
    if (is_checked)
        setenv("FITRACE_CHECK", "on", 1);
    else if (setting)
        ftr_parse_switch(setting, &is_checked);
    *strrchr(library, '/') = '\0';
    preload(library, FTR_LIBRARY, false);
    char *modules = ftr_format("%s/fitrace", library);
    if (is_checked)
        preload(modules, FTR_HEAP_LIBRARY, true);
    free(modules);
}

struct signals {
    sigset_t awaited, mask;
    struct sigaction on_child;
    struct ftr_signal_probe probe;
};

static void hold_signals(struct signals *signals)
{
    static const int passed[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,
                                 SIGUSR2, SIGALRM, SIGXCPU, SIGCHLD};
    sigemptyset(&signals->awaited);
    for (size_t i = 0; i < FTR_COUNT(passed); i++)
        sigaddset(&signals->awaited, passed[i]);
    sigprocmask(SIG_BLOCK, &signals->awaited, &signals->mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &signals->on_child);
}

/* The child has the signals that this process was started with, and does not outlive it. */
static pid_t start_child(const struct signals *signals)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigaction(SIGCHLD, &signals->on_child, NULL);
        sigprocmask(SIG_SETMASK, &signals->mask, NULL);
    }
    return child;
}

static int wait_for(pid_t child, const struct signals *signals)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t signal;
        if (sigwaitinfo(&signals->awaited, &signal) < 0 || signal.si_signo == SIGCHLD)
            continue;
        bool to_group = ftr_signal_probe_got(&signals->probe, signal.si_signo);
        if (to_group) /* timeout(1) sends one to this process, and then one to the group */
            ftr_signal_take(signal.si_signo);
        if (!to_group || getpgid(child) != getpgrp())
            kill(child, signal.si_signo);
    }
    return status;
}

static _Noreturn void execute(char **command)
{
    execvp(command[0], command);
    int error = errno;
    bool is_here = error == ENOENT && !strchr(command[0], '/') && access(command[0], X_OK) == 0;
    if (is_here)
        ftr_warn("cannot run %s: it is not on PATH; did you mean ./%s?", command[0], command[0]);
    else
        ftr_warn("cannot run %s: %s", command[0], strerror(error));
    _exit(error == ENOENT ? NOT_FOUND : CANNOT_EXECUTE);
}

static int end_like(int status)
{
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, WTERMSIG(status));
    prctl(PR_SET_DUMPABLE, 0); /* the core file is the command's */
    signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    raise(WTERMSIG(status));
    return SIGNALLED + WTERMSIG(status);
}

/* Leading NAME=VALUE words set variables, as they do in a shell. */
static char **take_variables(char **words)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (; words[1] && **words != '=' && (*words)[strspn(*words, letters)] == '='; words++)
        putenv(*words);
    return words;
}

/* A script under `fitrace run` may use it again, and then its jobs belong to both. */
static char *name_launch(void)
{
    const char *outer = getenv("FITRACE_LAUNCH");
    return ftr_format("%s%llx-%d.", outer ? outer : "", (long long)time(NULL), getpid());
}

/* Returns the exit status that --fail-on asks for. */
static enum ftr_exit conclude(const struct ftr_run_list *before, struct ftr_launched command,
                              const char *program, const struct ftr_policy *policy, bool quiet)
{
    struct ftr_made_runs made = ftr_made_runs_find(before, &command);
    int code = WIFEXITED(command.status) ? WEXITSTATUS(command.status) : 0;
    enum ftr_exit verdict = FTR_EXIT_TROUBLE;
    if (made.count) {
        size_t chosen = ftr_record_ending(before->runs, command, made.items, made.count);
        verdict = ftr_closing_words(&made, command.status ? chosen : made.count, policy, quiet);
    } else {
        ftr_record_untraced(before->runs, command, program);
        if (!quiet && code != NOT_FOUND && code != CANNOT_EXECUTE)
            ftr_warn(
                "no trace in %s. Unless a line above says why, no process called MPI or libfabric, "
                "or the ranks do not share that folder with this host",
                before->runs);
    }
    ftr_made_runs_free(&made);
    return verdict;
}

/* A gate that checked nothing must not pass. `ending` is how conclude()'s process ended. */
static int status_of_gate(int ending)
{
    int verdict = WIFEXITED(ending) ? WEXITSTATUS(ending) - CONCLUDED : FTR_EXIT_TROUBLE;
    if (verdict == FTR_EXIT_FINE || verdict == FTR_EXIT_FOUND)
        return verdict;
    ftr_warn("the command passed, but --fail-on could not check it");
    return FTR_EXIT_TROUBLE;
}

static int trace_command(const struct ftr_arguments *arguments)
{
    struct ftr_policy policy = ftr_policy_read(arguments, FTR_FAIL_NEVER);
    char **command = take_variables(arguments->operands);
    char *library = find_library(), *here = getcwd(NULL, 0);
    char *runs = ftr_runs_folder(getenv("FITRACE_DIR"), here);
    char *launch = name_launch();
    preload_all(library, ftr_argument(arguments, "check"));
    setenv("FITRACE_DIR", runs, 1);
    setenv("FITRACE_LAUNCH", launch, 1);
    struct ftr_run_list before;
    ftr_run_list_read(&before, runs);
    ftr_record_start(runs);
    int64_t start = ftr_now_ns(CLOCK_REALTIME);

    struct signals signals;
    hold_signals(&signals);
    signals.probe = ftr_signal_probe_start(command);
    pid_t child = start_child(&signals);
    if (child < 0)
        ftr_fail("cannot start %s: %s", command[0], strerror(errno));
    if (child == 0)
        execute(command);
    int status = wait_for(child, &signals);

    /* A signal that came as the command ended was meant for it. */
    while (sigtimedwait(&signals.awaited, NULL, &(struct timespec){0}) > 0)
        continue;

    /* In a process of its own, so that only --fail-on can change the exit status. */
    child = start_child(&signals);
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        struct ftr_launched ended = {.launch = launch,
                                     .line = ftr_command_line(command),
                                     .start_wall_ns = start,
                                     .status = status};
        enum ftr_exit verdict =
            conclude(&before, ended, command[0], &policy, ftr_argument(arguments, "quiet"));
        fflush(NULL);
        _exit(CONCLUDED + verdict);
    }
    int ending = child > 0 ? wait_for(child, &signals) : 0;
    if (status == 0 && policy.fail_on != FTR_FAIL_NEVER)
        status = W_EXITCODE(status_of_gate(ending), 0);
    ftr_policy_free(&policy);
    ftr_signal_probe_stop(&signals.probe);
    ftr_run_list_free(&before);
    free(launch);
    free(runs);
    free(here);
    free(library);
    return end_like(status);
}

const struct ftr_command ftr_run_command = {
    .name = "run",
    .summary = "Start a command under the tracer, and exit with its status",
    .operands = "COMMAND [ARGUMENT...]",
    .min_operands = 1,
    .wraps_command = true,
    .details =
        "The library and every FITRACE_* setting reach ranks on other hosts under Open MPI,\n"
        "Hydra and srun. If the command fails, the diagnosis follows on stderr.\n"
        "With --fail-on, a command that passed is diagnosed too; one that failed keeps its "
        "status.\n",
    .options =
        FTR_OPTIONS(FTR_SWITCH("quiet", 'q', "Print neither the diagnosis nor the folder"),
                    FTR_SWITCH("check", 0, "Also watch loads, stores and the heap; for test runs"),
                    FTR_FAIL_ON_OPTION, FTR_SUPPRESS_OPTION),
    .examples = "fitrace run mpirun -n 4 ./app\n"
                "FITRACE_HANG=60 fitrace run srun ./app\n"
                "fitrace run --check --fail-on warning --suppress known.supp ctest\n",
    .run = trace_command,
};
