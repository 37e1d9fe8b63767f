/* Which rank of which job this process is. */
#pragma once

#include "base/compiler.h"
#include "format/layout.h"
#include "record/identity/job.h"

struct ftr_identity {
    struct ftr_job job;
    _Atomic int rank;
    int world, size;
    enum ftr_certainty certainty;
    const char *source; /* who gave the rank; NULL if nobody did */
};

/* The MPI backend calls this when it is loaded, before the first call is recorded. */
FTR_EXPORT void ftr_rank_expect_mpi(void);

/* This process's identity. The first call asks the launcher, and failing that DMAPP and GASNet. */
struct ftr_identity *ftr_identity(void);

/* Asks DMAPP and GASNet. Returns the rank, or -1. An answer updates all of the identity but its
 * `rank`, which changes with the files' names. */
int ftr_identity_ask_runtimes(void);

/* The same update for MPI's own answer. True if that puts the process in another job or world than
 * it seemed to be in. */
bool ftr_identity_confirm(int rank, int size, bool spawned);
