/* What each thread of a process was doing when its trace ends: working, blocked or polling. */
#pragma once

#include "analyse/findings/check.h"
#include "analyse/stacks/samples.h"

enum ftr_task_state {
    FTR_UNSEEN,        /* its trace may lack what it does now */
    FTR_DIED_FIRST,    /* it failed or was killed before the rest, which other checks report */
    FTR_WAITS_BRIEFLY, /* it has waited for less than FTR_LONG_NS */
    FTR_PROGRESSES,    /* its MPI calls still return */
    FTR_COMPUTES,      /* it has long been outside MPI */
    FTR_SUSPENDED,     /* it exists but does not run, as under a debugger */
    FTR_WAITS,         /* every thread that is in MPI has long been blocked or polling */
    FTR_FINALIZED,     /* it has finalized MPI */
};

/* Why a process that waits may still go on without help. The stronger reason comes last. */
enum ftr_doubt {
    FTR_NO_DOUBT,
    FTR_HAS_BUSY_THREAD,
    FTR_WORKS_BETWEEN_POLLS,
};

struct ftr_thread_stall {
    int64_t progressed;      /* when its last call returned, queries and fruitless polls aside */
    struct ftr_item **calls; /* the one call that blocks it, or the polls of its loop */
    size_t call_count, call_capacity;
    int64_t since;
    bool blocked;
    bool too_many; /* the loop has more different polls than can be kept */
    int64_t idle;  /* when the process last said that the loop does nothing but poll */
};

struct ftr_stall {
    struct ftr_intmap threads;
    struct ftr_samples samples;
    int64_t counted;      /* when the process last counted its threads, or 0 */
    int64_t busy_threads; /* how many were then neither in MPI nor blocked with no time limit */

    /* Set by ftr_stall_judge(). The threads that do not wait are then left with no calls. */
    enum ftr_task_state state;
    enum ftr_doubt doubt;
    int64_t since; /* when it entered this state, on its own time scale */
};

void ftr_stall_see_call(struct ftr_stall *stall, struct ftr_task *task,
                        const struct ftr_item *call);
void ftr_stall_see_event(struct ftr_stall *stall, const struct ftr_item *event);

/* `latest` is the last sign of life of any process, as by ftr_task_time(). */
void ftr_stall_judge(struct ftr_stall *stall, const struct ftr_diagnosis *diagnosis,
                     const struct ftr_task *task, int64_t latest);

/* Of the threads that are outside MPI, the one whose samples say most; or NULL. */
const struct ftr_thread_samples *ftr_stall_samples(const struct ftr_stall *stall);
void ftr_stall_free(struct ftr_stall *stall);
