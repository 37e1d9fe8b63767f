/* Follows a run that is still going on. */
#pragma once

#include "read/run/run.h"

struct ftr_follower {
    void *self;
    bool (*wants)(void *self, const struct ftr_run_process *process);
    /* A process that started after the run was opened has an `index` past the run's. */
    void (*item)(void *self, const struct ftr_run_process *process, const struct ftr_item *item);
    void (*caught_up)(void *self); /* all that the journals hold so far has been given */
};

/* Gives the items of the wanted processes, sorted by their `order` on the common time line, until
 * each has ended or died. Adds a line to `problems` for each journal that cannot be opened. */
void ftr_run_follow(const struct ftr_run *run, const struct ftr_follower *follower,
                    struct ftr_text *problems);
