/* Where each process stood when its trace ends, and how it ended. */
#pragma once

#include "analyse/replay/pending.h"
#include "format/presence.h"

/* A wait or a silence counts once it has lasted so long. */
#define FTR_LONG_NS INT64_C(1000000000)
/* An error so close to a crash or an exit is taken for its cause. */
#define FTR_RECENT_NS (10 * FTR_LONG_NS)

enum ftr_ending {
    FTR_RUNNING,
    FTR_EXITED,    /* by exit() or a return from main, with any status */
    FTR_CRASHED,   /* of a signal that it caused itself */
    FTR_ABORTED,   /* through MPI_Abort */
    FTR_FAILED,    /* of a fatal MPI error */
    FTR_SIGNALLED, /* of a signal from outside */
    FTR_VANISHED,  /* with no record of its ending, as by SIGKILL */
    FTR_UNTRACED,  /* fitrace stopped recording, so nothing is known */
};

struct ftr_outcome {
    enum ftr_ending ending; /* set once the replay has ended */
    int64_t t;              /* of the ending, or of the last sign of life */
    int64_t lag;            /* how long it may have run on past `t`, since its journal is a copy */
    enum ftr_life life;     /* FTR_RUNNING is certain only with FTR_LIFE_RUNS */
    enum ftr_proof proof;   /* who knows that it is gone */
    int exit_status;
    bool exited, uses_mpi, has_world;
    bool left_by_exec; /* FTR_UNTRACED, but it left MPI open and its peers were then ended */
    bool worked_on;    /* FTR_SIGNALLED, but it handled the signal and ran on until `t` */
    bool orphaned;     /* its MPI ended it on losing the launcher; this counts as FTR_VANISHED */
    bool damaged;      /* its journal is damaged, and may have lost the ending */
    struct ftr_finding *hang;      /* the deadlock that it is part of; set by the check for hangs */
    int sessions;                  /* how many are open */
    struct ftr_call_info finalize; /* its call to MPI_Finalize, returned or not */
    struct ftr_call_info last;     /* the last MPI call that returned, queries and polls aside */
    struct ftr_call_info newest;   /* the last MPI call of any kind */
    struct ftr_call_info inside;   /* the MPI call that never returned, if any */
    struct ftr_call_info poll;     /* the fruitless poll that it was repeating, if any */
    uint64_t calls;                /* how many have communicated so far */
    struct ftr_item *failure;      /* its first `crash`, or fatal `error` */
    struct ftr_item *signal;       /* its first `signal`, unless it long outlived that one */
    struct ftr_item *later_signal; /* its last, if that came a good while after `signal` */
    struct ftr_item *exception;    /* its fatal `exception`, or else its last one */
    struct ftr_item *handling;     /* its last `waiting` that has the key `handling` */
    struct ftr_item *exec;         /* the `exec` by which it became another program */
    struct ftr_item *end;          /* its `end` event */
};

/* True if it exited with status 0, finalized MPI if it used it, and recorded no failure. MPICH
 * returns from MPI_Abort, so a rank that has aborted may finish before it is killed. */
bool ftr_exited_cleanly(const struct ftr_outcome *outcome, const struct ftr_task *task);

/* True if it ended in one of the ways in which MPI ends a rank that has lost a peer. */
bool ftr_may_have_lost_peer(const struct ftr_outcome *outcome);

/* True if this `end` event is that of a rank which its MPI ended on losing the launcher. */
bool ftr_end_is_loss_of_launcher(const struct ftr_item *end);

FTR_INLINE bool ftr_was_killed(const struct ftr_outcome *outcome)
{
    return outcome->ending == FTR_SIGNALLED || outcome->ending == FTR_VANISHED;
}

FTR_INLINE bool ftr_has_key(const struct ftr_item *event, const char *key)
{
    return ftr_value_get(event->body, key).tag != FTR_VALUE_NULL;
}

/* A key of the process's `start` event. */
FTR_INLINE struct ftr_value ftr_start_fact(const struct ftr_task *task, const char *key)
{
    return ftr_value_get(ftr_reader_process(task->reader)->start, key);
}

/* Keeps `outcomes`, one for each task, up to date. Add it to the replay before the checks. */
struct ftr_observer ftr_outcomes_observer(struct ftr_outcome *outcomes);
void ftr_outcomes_conclude(struct ftr_outcome *outcomes, struct ftr_replay *replay);
void ftr_outcomes_free(struct ftr_outcome *outcomes, size_t count);

/* Subtracts times that a damaged journal may have made absurd, with no overflow. */
FTR_INLINE int64_t ftr_since(int64_t later, int64_t earlier)
{
    return (int64_t)((uint64_t)later - (uint64_t)earlier);
}
