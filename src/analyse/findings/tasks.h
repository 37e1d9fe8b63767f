/* Sets of tasks: where in the program they were, and on which hosts. */
#pragma once

#include "analyse/findings/diagnosis.h"

/* "in MPI_Recv at a.c:3" or "outside MPI, after MPI_Send at a.c:2" */
const char *ftr_phrase_whereabouts(const struct ftr_diagnosis *diagnosis,
                                   const struct ftr_task *task);

/* Adds lines such as "ranks 2-511 VERB, in MPI_Barrier at a.c:8", for the commonest places. */
void ftr_tell_whereabouts(const struct ftr_diagnosis *diagnosis, struct ftr_finding *finding,
                          struct ftr_task *const *tasks, size_t count, const char *one_verb,
                          const char *many_verb);

/* A growing list. A zeroed struct is an empty one; free its `list`. */
struct ftr_tasks {
    struct ftr_task **list;
    size_t count, capacity;
};
void ftr_tasks_add(struct ftr_tasks *tasks, struct ftr_task *task);

#define FTR_EACH_IN(task, tasks)                                                                   \
    for (struct ftr_task **each_ = (tasks)->list, *task;                                           \
         (tasks)->count && each_ < (tasks)->list + (tasks)->count && ((task) = *each_); each_++)

/* Blames them all, and returns "rank 3" or "ranks 2-7" for those of the first one's world. */
const char *ftr_blame_tasks(struct ftr_finding *finding, const struct ftr_tasks *tasks);

const char *ftr_common_host(const struct ftr_tasks *tasks); /* NULL if they have several */

/* True if these are all the ranks of one host, and the job has other hosts. */
bool ftr_is_whole_host(const struct ftr_diagnosis *diagnosis, const struct ftr_tasks *tasks);
void ftr_tell_of_lost_host(struct ftr_finding *finding);
