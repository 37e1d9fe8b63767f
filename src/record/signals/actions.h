/* Keeps fitrace's handler in the kernel for the signals that it watches, and the program's own
 * choice in a table. All but ftr_actions_start() is safe in a signal handler. */
#pragma once

#include <signal.h>
#include <stdbool.h>

typedef void ftr_handler(int signal, siginfo_t *info, void *context);

struct ftr_action {
    struct sigaction program; /* as the kernel would hold it untraced */
    bool final;               /* a library's handler that prints and then ends the process */
    bool borrows_stack;       /* only fitrace asked for the alternate stack */
};

void ftr_actions_start(ftr_handler *handler);

/* True in the process whose trace has started, and not in its children. */
bool ftr_actions_active(void);

bool ftr_signal_is_fault(int signal);
const char *ftr_signal_name(int signal); /* NULL unless it is watched */

struct ftr_action ftr_action_get(int signal);
bool ftr_action_is_installed(int signal);

/* Between these two the kernel holds the program's action, so the C library's functions read and
 * change it as they would untraced. Both keep errno, and do nothing for other signals. */
struct ftr_action_change {
    int signal; /* 0 if there is nothing to do afterwards */
    sigset_t mask;
};
void ftr_action_change_begin(struct ftr_action_change *change, int signal);
void ftr_action_change_end(const struct ftr_action_change *change);

/* For another signal that fitrace has taken, or 0. `give_back` must restore its action, and runs
 * before the program reads or changes that. */
void ftr_action_lend(int signal, void (*give_back)(void));

/* Replaces fitrace's handler in the kernel by the program's own action. */
void ftr_action_uninstall(int signal);

/* From now on the handler runs on the stack that the program chose. */
void ftr_action_return_stack(int signal);
