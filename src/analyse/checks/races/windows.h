/* Follows each access to a window from its start to its completion, and then adds it to the history
 * of its target. */
#pragma once

#include "analyse/checks/races/exposures.h"

/* One member's part of a window. */
struct ftr_window_part {
    /* As a target. */
    int64_t unit; /* of displacements; 0 while it is unknown */
    struct ftr_history history;
    struct ftr_exposures exposures;

    /* As an origin. */
    uint64_t fences;
    bool locked_all;
    bool relaxes_order;        /* of its accumulates */
    struct ftr_intmap targets; /* by member: those that it has locked, started or accessed */
    size_t pending;            /* accesses to them */
};

struct ftr_window {
    int size;
    struct ftr_intmap members; /* their parts by world rank; filled when first needed */
    struct ftr_window_part parts[];
};

struct ftr_window *ftr_window_new(const struct ftr_comm *comm);
void ftr_window_free(void *window); /* may be NULL */

/* A call of one member on a window. */
struct ftr_window_call {
    struct ftr_rma_races *races;
    struct ftr_window *window;
    struct ftr_window_part *own;
    struct ftr_task *task;
    struct ftr_call_info info;
};

enum {
    FTR_ALL_TARGETS = -1
};

/* Takes the access, which has all but its `start`, `lock` and `fences`. */
void ftr_window_access(const struct ftr_window_call *call, int target,
                       struct ftr_window_access *access);

void ftr_window_lock(const struct ftr_window_call *call, int target, enum ftr_held_lock lock);
void ftr_window_unlock(const struct ftr_window_call *call, int target);
void ftr_window_fence(const struct ftr_window_call *call);

/* A flush. A `local` one completes only what fetches, since a result shows that the target has been
 * accessed. Unless `id` is 0, only the access of that call is completed. */
void ftr_window_flush(const struct ftr_window_call *call, int target, bool local, uint64_t id);

/* Both take world ranks, or NULL for a group that is unknown. */
void ftr_window_post(const struct ftr_window_call *call, const int *ranks, int count);
void ftr_window_start(const struct ftr_window_call *call, const int *ranks, int count);
void ftr_window_complete(const struct ftr_window_call *call);
