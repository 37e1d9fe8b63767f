/* Where one process is, or was when it ended, from the last part of its journal. */
#pragma once

#include "read/render/frames.h"

/* In the order in which they deserve a look. */
enum ftr_rank_state {
    FTR_RANK_CRASHED,
    FTR_RANK_FAILED, /* of a fatal error, or through MPI_Abort */
    FTR_RANK_EXITED, /* early, or with a failing status */
    FTR_RANK_COMPUTING,
    FTR_RANK_SLEEPING,
    FTR_RANK_WAITING, /* for a lock or another thread */
    FTR_RANK_OUTSIDE, /* in no recorded call, with no sample to say more */
    FTR_RANK_POLLING,
    FTR_RANK_CALLING,
    FTR_RANK_FINISHED,
    FTR_RANK_UNTRACED,
};

/* Its pointers last as long as the reader. */
struct ftr_whereabouts {
    enum ftr_rank_state state;
    const char *call;         /* that it is in or polls; NULL outside calls */
    const char *sleeps_in;    /* a function of a run-time library, if that is known */
    const char *after;        /* if set, `frames` are those of this last call, which has returned */
    struct ftr_frames frames; /* may be empty */
    bool in_worker;   /* they are of a thread that makes no calls, and that another awaits */
    char ending[48];  /* "SIGSEGV", "exit status 3", "killed"; empty while it runs */
    int64_t duration; /* in that call, or since the last; 0 once it has ended by itself */
    int64_t age;      /* of `frames`, if the thread may well have moved on; else 0 */
};

/* Reads the reader to its end. Open it with FTR_READ_TAIL. Free `frames` afterwards. */
struct ftr_whereabouts ftr_whereabouts_read(struct ftr_reader *reader);

const char *ftr_rank_state_name(enum ftr_rank_state state);
