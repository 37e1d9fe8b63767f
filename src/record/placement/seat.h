/* Reserves a name for this process's files, so that none displaces or mixes with another. */
#pragma once

#include "record/identity/job.h"
#include "record/placement/occupant.h"

struct ftr_seat {
    char *run;
    char *stem;      /* the files' path without their suffix */
    int rank, world; /* -1 and 0 if it has a name for no rank */
    int descriptor;  /* of the empty journal that holds the name */
    bool is_first;   /* of its job */
};

/* Asks for a rank's name, or with -1 for none. A weak claim may get none. May correct
 * `job->world`. False with errno. */
bool ftr_seat_take(const char *runs, struct ftr_job *job, int rank, enum ftr_claim claim,
                   struct ftr_seat *seat);
