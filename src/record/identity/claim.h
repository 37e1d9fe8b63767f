/* How the search for the rank and the place of the files meet. */
#pragma once

#include "record/identity/job.h"
#include "record/placement/occupant.h"
#include "record/thread.h"

struct ftr_identity {
    struct ftr_job job;
    _Atomic int rank;
    int world, size;
    enum ftr_claim claim;
    const char *source; /* who gave the rank; NULL if nobody did */
};

/* Asks the launcher, DMAPP and GASNet, once. */
struct ftr_identity *ftr_identity(void);

/* Puts the identity in the journal's header and in `start`. */
void ftr_identity_record(struct ftr_thread *thread);

/* Asks DMAPP and GASNet again, which may have been started after the first call. */
void ftr_identity_ask_again(struct ftr_thread *thread);

/* Renames the files for another rank, or with -1 for none, and updates the identity. Deletes them
 * and stops the trace if FITRACE_RANKS leaves that rank out. */
void ftr_place_move(struct ftr_identity *identity, int rank);

/* False once a stronger claim has taken this process's name. */
bool ftr_place_is_kept(void);

void ftr_place_delete(void); /* the files of a trace that never began */
