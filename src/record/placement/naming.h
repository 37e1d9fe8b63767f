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

/* Reserves the name of that rank, or with -1 a name for a process with no rank. A process that is
 * not sure of its rank may get the latter instead. May correct `job->world`. False with errno. */
bool ftr_name_reserve(const char *runs, struct ftr_job *job, int rank, enum ftr_certainty certainty,
                      struct ftr_name *name);
