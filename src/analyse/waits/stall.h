/* What each thread of a process was doing when its trace ends: working, blocked or polling. */
#pragma once

#include "analyse/findings/check.h"
#include "base/intmap.h"

enum ftr_stance {
    FTR_UNSEEN,    /* its trace may lack what it does now */
    FTR_FELL,      /* it failed or was killed before the rest, which other checks report */
    FTR_UNSETTLED, /* it has begun to wait, but not for long */
    FTR_MOVES,     /* its MPI calls still return */
    FTR_COMPUTES,  /* it has long been outside MPI */
    FTR_FROZEN,    /* it is alive, but gives no signs of life */
    FTR_WAITS,     /* every thread that is in MPI has long been blocked or polling */
    FTR_GONE,      /* it has finalized MPI */
};

/* Why a process that waits may yet move by itself, the stronger reason last. */
enum ftr_doubt {
    FTR_NO_DOUBT,
    FTR_HAS_BUSY_THREAD,
    FTR_WORKS_BETWEEN_POLLS,
};

struct ftr_thread_stall {
    int64_t moved;           /* when its last call returned, queries and fruitless polls aside */
    struct ftr_item **calls; /* the one call that blocks it, or the polls of its loop */
    size_t call_count, call_capacity;
    int64_t since;
    bool blocked;
    bool too_many; /* polls to keep */
    int64_t idle;  /* when the process last said that the loop does nothing but poll */
};

struct ftr_stall {
    struct ftr_intmap threads;
    int64_t counted;      /* when the process last counted its threads, or 0 */
    int64_t busy_threads; /* that were neither in MPI nor parked */

    /* Set by ftr_stall_judge(). The threads that do not wait are then left with no calls. */
    enum ftr_stance stance;
    enum ftr_doubt doubt;
    int64_t since; /* it has had this stance, on its own scale */
};

void ftr_stall_see_call(struct ftr_stall *stall, struct ftr_task *task,
                        const struct ftr_item *call);
void ftr_stall_see_event(struct ftr_stall *stall, const struct ftr_item *event);

/* `latest` is the last sign of life of any process, as by ftr_task_time(). */
void ftr_stall_judge(struct ftr_stall *stall, const struct ftr_diagnosis *diagnosis,
                     const struct ftr_task *task, int64_t latest);
void ftr_stall_free(struct ftr_stall *stall);
