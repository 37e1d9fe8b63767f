/* Puts waits into words. */
#pragma once

#include "analyse/findings/tasks.h"
#include "analyse/waits/waits.h"

/* Adds "rank 0 has waited 58 s in MPI_Recv at a.c:3 for tag 7 from rank 1 on MPI_COMM_WORLD" for
 * the first few, the places of the rest, and the sites of all. `first` is the condition to describe
 * for the first task, or NULL for its main one. */
void ftr_tell_waits(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_tasks *tasks, const struct ftr_condition *first);

/* "ranks 0-3, and rank 0 of world 1" */
const char *ftr_phrase_tasks(const struct ftr_tasks *tasks);
