#include "cli/run_witness.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "signal-witness"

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

struct ftr_witness ftr_witness_start(char **words)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return (struct ftr_witness){-1, -1};
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        change_name(words);
        answer(ends[1]);
    }
    close(ends[1]);
    struct timeval patience = {.tv_sec = ANSWER_SECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return (struct ftr_witness){pid, ends[0]};
}

void ftr_witness_stop(struct ftr_witness *witness)
{
    close(witness->socket);
    if (witness->pid > 0 && kill(witness->pid, SIGKILL) == 0)
        waitpid(witness->pid, NULL, 0);
    *witness = (struct ftr_witness){-1, -1};
}

bool ftr_witness_saw(const struct ftr_witness *witness, int signal)
{
    bool seen = false;
    usleep(SENDER_US);
    if (send(witness->socket, &signal, sizeof signal, MSG_NOSIGNAL) == sizeof signal)
        recv(witness->socket, &seen, sizeof seen, 0);
    return seen;
}
