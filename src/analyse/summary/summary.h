/* Where a run's time and bytes went. Times are in nanoseconds. */
#pragma once

#include "analyse/replay/sources.h"
#include "analyse/summary/fabric.h"
#include "analyse/summary/wait_sums.h"
#include "analyse/transports/routes.h"
#include "read/render/emit.h"
#include "read/totals/totals.h"

/* Point-to-point messages from one process to one world rank. */
struct ftr_traffic {
    int to;
    const struct ftr_run_process *from;
    uint64_t messages, bytes;
    UT_hash_handle hh;
};

struct ftr_rank_summary {
    const struct ftr_run_process *process;
    uint64_t calls, sent_bytes, received_bytes;
    bool measured;           /* it got past MPI's start-up, so the times below mean something */
    uint64_t useful, in_mpi; /* between start-up and the end of MPI */
    uint64_t waiting;        /* the part of `in_mpi` before a partner had arrived */
    uint64_t kept_waiting;   /* the time that others waited for this rank */
    int64_t unfinished;      /* the part of `waiting` in which its trace ends */
    struct ftr_traffic *traffic;

    int64_t counts_from; /* calls with a lower `order` are in its saved totals; 0 if it has none */
    uint64_t uncounted;  /* its dropped calls and those before then, less those of the totals */
    bool has_dropped;
    bool lacks_more; /* an unknown number of calls is in no sum */
};

FTR_INLINE struct ftr_traffic *ftr_traffic_to(struct ftr_rank_summary *rank, int to)
{
    struct ftr_traffic *traffic;
    HASH_FIND_INT(rank->traffic, &to, traffic);
    if (!traffic) {
        traffic = ftr_alloc(1, sizeof *traffic);
        *traffic = (struct ftr_traffic){.to = to, .from = rank->process};
        HASH_ADD_INT(rank->traffic, to, traffic);
    }
    return traffic;
}

struct ftr_efficiency {
    bool known;
    bool is_stuck; /* unknown because an unfinished wait takes much of the run */
    double parallel, load_balance, communication, serialisation, transfer;
    int64_t run_time, critical_path;
};

/* Once the summary is finished, its tables list the longest time first, and traffic by rank. */
struct ftr_summary {
    const struct ftr_sources *sources;
    struct ftr_catalog catalog;
    struct ftr_rank_summary *ranks; /* one for each source */
    struct ftr_wait *waits;
    struct ftr_sums sizes[FTR_SIZE_CLASSES]; /* class n: messages of up to 2^n bytes */
    struct ftr_efficiency efficiency;
    struct ftr_fabric_summary fabric;
    struct ftr_routes *routes;
    const struct ftr_route *transports;
    uint64_t calls;
    int64_t duration;
    struct ftr_text command, mpi_library, fabric_version, ucx_version;
    struct ftr_text notes; /* a line for each thing that limits the figures */
    const struct ftr_replay *replay;
    struct ftr_path *path;
};

/* The summary observes the replay. Run that, and then finish the summary. */
struct ftr_summary *ftr_summary_new(const struct ftr_sources *sources, struct ftr_replay *replay);
void ftr_summary_finish(struct ftr_summary *summary);
void ftr_summary_free(struct ftr_summary *summary);

/* Each list is cut to `most` entries. `paths`, `ranks` and `traffic` come only `in_full`. */
void ftr_summary_emit(const struct ftr_summary *summary, struct ftr_emitter *emitter, size_t most,
                      bool in_full);
