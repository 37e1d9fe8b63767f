#include "cli/commands/run/signal_probe.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "signal-probe"

enum {
    SENDER_US = 100000, /* for a sender that goes through processes one by one */
    ANSWER_SECONDS = 5,
};

bool ftr_signal_take(int signal)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    return sigtimedwait(&set, NULL, &(struct timespec){0}) == signal;
}

/* Otherwise signalling fitrace by its name would look like signalling the group. */
static void change_name(char **words)
{
    while (words[1])
        words++;
    size_t size = (size_t)(*words + strlen(*words) - program_invocation_name);
    strncpy(program_invocation_name, NAME, size);
    prctl(PR_SET_NAME, NAME);
}

static _Noreturn void answer(int socket)
{
    for (int signal; recv(socket, &signal, sizeof signal, 0) == sizeof signal;) {
        bool seen = ftr_signal_take(signal);
        send(socket, &seen, sizeof seen, MSG_NOSIGNAL);
    }
    _exit(0);
}

struct ftr_signal_probe ftr_signal_probe_start(char **words)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return (struct ftr_signal_probe){-1, -1};
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        change_name(words);
        answer(ends[1]);
    }
    close(ends[1]);
    struct timeval timeout = {.tv_sec = ANSWER_SECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    return (struct ftr_signal_probe){pid, ends[0]};
}

void ftr_signal_probe_stop(struct ftr_signal_probe *probe)
{
    close(probe->socket);
    if (probe->pid > 0 && kill(probe->pid, SIGKILL) == 0)
        waitpid(probe->pid, NULL, 0);
    *probe = (struct ftr_signal_probe){-1, -1};
}

bool ftr_signal_probe_got(const struct ftr_signal_probe *probe, int signal)
{
    bool seen = false;
    usleep(SENDER_US);
    if (send(probe->socket, &signal, sizeof signal, MSG_NOSIGNAL) == sizeof signal)
        recv(probe->socket, &seen, sizeof seen, 0);
    return seen;
}
