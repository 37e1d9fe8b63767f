/* The records of windows, with their epochs. */
#pragma once

#include "mpi/objects/objects.h"

struct ftr_mpi_win {
    struct ftr_mpi_handle handle;
    struct ftr_mpi_comm_facts comm;
    uint64_t sequence;
    const char *flavor;
    const void *base;
    int64_t bytes, disp_unit;

    bool fenced, started, exposed, locked_all;
    struct ftr_mpi_members targets; /* of MPI_Win_start */
    bool *locked;                   /* by rank; NULL if unknown */
    uint64_t lock_count;
};

extern FTR_LOCAL struct ftr_mpi_kind ftr_mpi_kind_win;

void ftr_mpi_win_derive(struct ftr_mpi_win *win, const struct ftr_mpi_comm *comm,
                        uint64_t sequence);
void ftr_mpi_win_holds(struct ftr_mpi_win *win, const char *flavor, const void *base, int64_t bytes,
                       int64_t disp_unit);
void ftr_mpi_win_start(struct ftr_mpi_win *win, const struct ftr_mpi_group *targets);
void ftr_mpi_win_lock(struct ftr_mpi_win *win, int rank, bool locked);

/* The access epoch that covers the target; any that is open, if the target is no rank. */
uint64_t ftr_mpi_epoch(const struct ftr_mpi_win *win, int target);
