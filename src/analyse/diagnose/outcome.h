/* Where each process stood when its trace ends, and how it ended. */
#pragma once

#include "analyse/diagnose/check.h"
#include "analyse/replay/pending.h"
#include "format/presence.h"

/* A wait or a silence counts once it has lasted so long. */
#define FTR_LONG_NS INT64_C(1000000000)
/* An error so close to a crash or an exit is taken for its cause. */
#define FTR_RECENT_NS (10 * FTR_LONG_NS)

struct ftr_outcome {
    enum ftr_ending ending; /* set once the replay has ended */
    int64_t t;              /* of the ending, or of the last sign of life */
    int64_t lag;            /* how long it may have run on past `t`, since its journal is a copy */
    enum ftr_life life;     /* FTR_RUNNING is certain only with FTR_LIFE_RUNS */
    enum ftr_proof proof;   /* that it is gone */
    int exit_status;
    bool exited, uses_mpi, has_world;
    bool left_by_exec; /* FTR_UNTRACED, but it left MPI open and its peers were then ended */
    bool worked_on;    /* FTR_SIGNALLED, but it handled the signal and ran on until `t` */
    bool orphaned;     /* its MPI ended it on losing the launcher; this counts as FTR_VANISHED */
    bool damaged;      /* its journal is, and may have lost the ending */
    struct ftr_finding *hang;      /* the deadlock that it is part of; set by the check for hangs */
    int sessions;                  /* that are open */
    struct ftr_call_info finalize; /* its call to MPI_Finalize, returned or not */
    struct ftr_call_info last;     /* the last MPI call that returned, queries and polls aside */
    struct ftr_call_info inside;   /* the MPI call that never returned, if any */
    struct ftr_call_info poll;     /* the fruitless poll that it was repeating, if any */
    uint64_t calls;                /* that communicated, so far */
    struct ftr_item *failure;      /* its first `crash`, or fatal `error` */
    struct ftr_item *signal;       /* its first `signal`, unless it long outlived that one */
    struct ftr_item *later_signal; /* its last, if that came a good while after `signal` */
    struct ftr_item *exec;         /* the `exec` by which it became another program */
};

struct ftr_outcome *ftr_outcome_of(const struct ftr_diagnosis *diagnosis,
                                   const struct ftr_task *task);

/* True if it crashed, aborted, met a fatal error or left without finalizing. */
bool ftr_failed_by_itself(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task);

/* True if it ended in one of the ways in which MPI ends a rank that has lost its peers. */
bool ftr_may_be_echo(const struct ftr_outcome *outcome);

/* "in MPI_Recv at a.c:3" or "outside MPI, after MPI_Send at a.c:2" */
const char *ftr_phrase_whereabouts(const struct ftr_diagnosis *diagnosis,
                                   const struct ftr_task *task);

/* Adds lines such as "ranks 2-511 VERB, in MPI_Barrier at a.c:8", for the commonest places. */
void ftr_tell_whereabouts(const struct ftr_diagnosis *diagnosis, struct ftr_finding *finding,
                          struct ftr_task *const *tasks, size_t count, const char *one_verb,
                          const char *many_verb);

struct ftr_tasks {
    struct ftr_task **list;
    size_t count, capacity;
};
void ftr_tasks_add(struct ftr_tasks *tasks, struct ftr_task *task);

const char *ftr_common_host(const struct ftr_tasks *tasks); /* NULL if they have several */

/* True if these are all the ranks of one host, and the job has other hosts. */
bool ftr_is_whole_host(const struct ftr_diagnosis *diagnosis, const struct ftr_tasks *tasks);
void ftr_tell_of_lost_host(struct ftr_finding *finding);

/* Keeps `outcomes`, which has an element for each task. It must observe before the checks do. */
struct ftr_observer ftr_outcomes_observer(struct ftr_outcome *outcomes);
void ftr_outcomes_conclude(struct ftr_outcome *outcomes, struct ftr_replay *replay);
void ftr_outcomes_free(struct ftr_outcome *outcomes, size_t count);

#define FTR_EACH_TASK(task, diagnosis)                                                             \
    for (struct ftr_task *task = ftr_task_after(diagnosis, NULL); task;                            \
         (task) = ftr_task_after(diagnosis, task))
struct ftr_task *ftr_task_after(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task);

FTR_INLINE int64_t ftr_since(int64_t later, int64_t earlier)
{
    return (int64_t)((uint64_t)later - (uint64_t)earlier);
}
