/* Pairs the access epochs of MPI_Win_start with the exposure epochs of one target. The nth start of
 * an origin that names the target belongs to the target's nth post that names the origin. The
 * replay may come to either first. */
#pragma once

#include "analyse/checks/races/history.h"

struct ftr_exposures {
    uint64_t count;            /* of the target's posts */
    bool is_open;              /* it has not yet waited for the last */
    bool is_lost;              /* epochs can no longer be paired */
    struct ftr_intmap origins; /* by world rank */
};

/* The target has posted its epoch number `count` to this origin. */
void ftr_exposures_post(struct ftr_rma_races *races, struct ftr_exposures *exposures,
                        struct ftr_history *history, int origin);

/* The origin has completed an epoch on the target. Takes its accesses, which may be none. */
void ftr_exposures_complete(struct ftr_rma_races *races, struct ftr_exposures *exposures,
                            struct ftr_history *history, int origin,
                            struct ftr_window_accesses *accesses);

/* Frees what waits to be paired, and pairs no more. */
void ftr_exposures_give_up(struct ftr_exposures *exposures);
