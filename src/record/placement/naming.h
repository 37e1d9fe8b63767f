/* Reserves a name for this process's files, so that none displaces or mixes with another. */
#pragma once

#include "format/layout.h"
#include "record/identity/job.h"

struct ftr_name {
    char *run;
    char *stem;      /* the files' path without their suffix */
    int rank, world; /* -1 and 0 if it has a name for no rank */
    int descriptor;  /* of the empty journal that holds the name */
    bool is_first;   /* of its job */
};

/* Asks for a rank's name, or with -1 for none. A weak certainty may get none. May correct
 * `job->world`. False with errno. */
bool ftr_name_reserve(const char *runs, struct ftr_job *job, int rank, enum ftr_certainty certainty,
                      struct ftr_name *name);
