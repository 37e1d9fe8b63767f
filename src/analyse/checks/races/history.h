/* The latest complete accesses to one rank's part of a window, and the races among them. */
#pragma once

#include "analyse/checks/mpi/common/pending_buffers.h"
#include "analyse/checks/races/suspects.h"
#include "analyse/checks/races/window_access.h"

struct ftr_history {
    const struct ftr_comm *window;
    int member;
    bool is_dynamic; /* so places in it are addresses */
    struct ftr_interval *by_effect[FTR_EFFECTS];
    struct ftr_window_accesses by_age;
    size_t count;
};

/* What the histories of one run share. */
struct ftr_rma_races {
    struct ftr_diagnosis *diagnosis;
    size_t limit; /* of the accesses in one history, or under way from one origin */
    struct ftr_suspects suspects;
    struct ftr_intmap polling_sites; /* by task and site */
    struct ftr_intmap polling_lines; /* by ftr_site_key() */
    struct ftr_overlap_cache cache;
};

/* Takes the access, and compares it with the earlier ones. */
void ftr_history_add(struct ftr_rma_races *races, struct ftr_history *history,
                     struct ftr_window_access *access);
void ftr_history_clear(struct ftr_history *history);

void ftr_rma_races_report(struct ftr_rma_races *races);
void ftr_rma_races_free(struct ftr_rma_races *races);
