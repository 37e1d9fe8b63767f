/* Says why a run failed or hangs from the ends of its journals, at a cost that follows the number
 * of ranks and not the length of the run. The run may be alive. */
#pragma once

#include "analyse/findings/finding.h"
#include "read/run/run.h"

enum ftr_reach {
    FTR_LAST_CHECKPOINTS, /* never read more, even if that leaves the verdict undecided */
    FTR_AS_FAR_AS_NEEDED, /* in the ranks whose past decides it, and at worst to their start */
};

struct ftr_end_search {
    /* Root cause first. `is_interim` tells whether a process may still run. The caller frees them.
     */
    struct ftr_findings findings;
    size_t read;     /* how many journals could be */
    size_t resumed;  /* of those, how many from a checkpoint; if none, no finding is missing */
    bool is_decided; /* else the findings are true, but a cause may be missing or less exact */
};

/* `also` is one more observer of each replay, or NULL. */
struct ftr_end_search ftr_search_end(const struct ftr_run *run, enum ftr_reach reach,
                                     const struct ftr_observer *also);

/* Drops the findings that are no part of the verdict: faults that the job is not known to have
 * failed or hung of. */
void ftr_findings_keep_verdict(struct ftr_findings *findings);

/* True if two searches of one run mean the same fault, though one may say more about it. */
bool ftr_is_same_finding(const struct ftr_finding *one, const struct ftr_finding *other);
