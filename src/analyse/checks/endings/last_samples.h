/* Where the ranks that were killed outside MPI last computed or slept. */
#pragma once

#include "analyse/findings/tasks.h"

/* A zeroed struct is an empty one. */
struct ftr_last_samples {
    struct ftr_intmap tasks;
};

void ftr_last_samples_see(struct ftr_last_samples *all, const struct ftr_task *task,
                          const struct ftr_item *event); /* of any kind */
void ftr_last_samples_free(struct ftr_last_samples *all);

/* Adds lines such as "ranks 0-3 were computing at a.c:8", for the first few places. */
void ftr_last_samples_tell(const struct ftr_last_samples *all,
                           const struct ftr_diagnosis *diagnosis, struct ftr_finding *finding,
                           const struct ftr_tasks *tasks);
