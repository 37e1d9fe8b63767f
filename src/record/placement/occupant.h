/* Other processes whose journals lie in a run's folder. */
#pragma once

#include "format/layout.h"
#include <stdbool.h>

/* How sure a process is of its rank: the header's `rank_claim`. */
enum ftr_claim {
    FTR_CLAIM_NONE,
    FTR_CLAIM_INHERITED, /* it has a launcher's variable, as any helper of a rank has */
    FTR_CLAIM_EXPECTED,  /* and it uses MPI */
    FTR_CLAIM_CONFIRMED, /* MPI said so */
};

/* A stem is the path of a process's files without their suffix. */
bool ftr_occupant_read(const char *stem, struct ftr_header *header);

/* Reserves the name that a process with no rank has in the run's folder. Returns its stem and the
 * empty journal's descriptor, or NULL with errno. */
char *ftr_reserve_unranked(const char *run, const char *host, unsigned pid, int *descriptor);
int ftr_reserve(const char *stem); /* the empty journal's descriptor, or -1 with errno */

/* Moves a journal and its YAML onto a name that was reserved. */
bool ftr_move_files(const char *from_stem, const char *to_stem);

/* Takes the rank from a helper on this host, and gives its files the name of one with no rank. */
bool ftr_occupant_evict(const char *run, const char *stem);
