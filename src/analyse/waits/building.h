/* What the files that build the graph of waits share. A function that is given a want returns the
 * node that it waits for, and fills in what else it learns. */
#pragma once

#include "analyse/waits/waits.h"

enum ftr_hub_kind {
    FTR_HUB_ANY_SOURCE,
    FTR_HUB_ALL_MISSING,
    FTR_HUB_ANY_MISSING,
    FTR_HUB_WORKING,
    FTR_HUB_FINALIZE,
    FTR_HUB_GROUP,
    FTR_HUB_LOCKED,
    FTR_HUB_LOCKED_EXCLUSIVELY,
};

/* waits.c */

/* Finds or adds a shared node. True if it is new, and so has no edges yet. */
bool ftr_hub(struct ftr_waits *waits, enum ftr_hub_kind kind, uint64_t first, uint64_t second,
             size_t *node);
size_t ftr_node_of(const struct ftr_waits *waits, const struct ftr_task *task); /* may be NULL */
struct ftr_task *ftr_task_beside(const struct ftr_waits *waits, const struct ftr_waiter *waiter,
                                 int rank);
/* True if it is long outside MPI, where it moves no data for others. */
bool ftr_gives_no_progress(const struct ftr_waits *waits, const struct ftr_task *task);
/* A want that is met still waits for a peer that gives no progress. The peer may be NULL. */
size_t ftr_await_progress(struct ftr_waits *waits, struct ftr_want *want,
                          const struct ftr_task *peer);

/* gatherings.c */
size_t ftr_await_collective(struct ftr_waits *waits, struct ftr_waiter *waiter,
                            struct ftr_want *want);
size_t ftr_await_finalize(struct ftr_waits *waits, struct ftr_waiter *waiter);
size_t ftr_await_group(struct ftr_waits *waits, struct ftr_waiter *waiter, struct ftr_want *want);
size_t ftr_working_members(struct ftr_waits *waits, const struct ftr_comm *comm);

/* one_sided.c */
size_t ftr_await_window(struct ftr_waits *waits, struct ftr_waiter *waiter, struct ftr_want *want);
