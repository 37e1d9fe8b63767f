/* Prints each signal that it gets. Makes `ready` at first, and leaves once `done` exists. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    close(open("ready", O_WRONLY | O_CREAT, 0600));
    for (;;) {
        int signal = sigtimedwait(&all, NULL, &(struct timespec){.tv_nsec = 20000000});
        if (signal > 0)
            dprintf(STDOUT_FILENO, "%d\n", signal);
        else if (access("done", F_OK) == 0)
            return 0;
    }
}
