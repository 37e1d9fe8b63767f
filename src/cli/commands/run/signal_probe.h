/* Tells a signal that was meant for `fitrace run` alone from one that reached its command too.
 *
 * A terminal, timeout(1) and batch systems signal a whole group. Passing such a signal on would
 * give the command two, and mpirun takes a second one for an order to exit without cleaning up.
 * Nothing in a signal says who else got it, so an idle process in the same group, the probe, is
 * asked whether it did. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct ftr_signal_probe {
    pid_t pid;
    int socket;
};

/* The signals must be blocked. `words` are the last of main()'s arguments, ended by NULL. */
struct ftr_signal_probe ftr_signal_probe_start(char **words);
void ftr_signal_probe_stop(struct ftr_signal_probe *probe);

/* True if the probe got this signal too, since it was last asked. Takes a moment. */
bool ftr_signal_probe_got(const struct ftr_signal_probe *probe, int signal);

/* Takes a blocked signal if it is pending. */
bool ftr_signal_take(int signal);
