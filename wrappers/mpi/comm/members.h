/* The members of a group, as runs of world ranks. */
#pragma once

#include "mpi/library.h"
#include "record/encoding/values.h"

struct ftr_mpi_run {
    int first, count, stride;
};

/* A zeroed struct is an unknown set. */
struct ftr_mpi_members {
    struct ftr_mpi_run *runs;
    int run_count, size;
    bool known;
};

enum {
    FTR_MPI_FOREIGN = -1 /* a process of another world */
};

struct ftr_mpi_members ftr_mpi_members_of(MPI_Group group);
struct ftr_mpi_members ftr_mpi_members_range(int first, int count);
struct ftr_mpi_members ftr_mpi_members_copy(const struct ftr_mpi_members *members);
void ftr_mpi_members_free(struct ftr_mpi_members *members);

uint64_t ftr_mpi_members_hash(const struct ftr_mpi_members *members);
int ftr_mpi_member_at(const struct ftr_mpi_members *members, int rank); /* or FTR_MPI_FOREIGN */
bool ftr_mpi_members_have(const struct ftr_mpi_members *members, int world_rank);

/* Puts the number of members and their runs under these keys. */
void ftr_mpi_put_members(struct ftr_thread *thread, const char *size_key, const char *runs_key,
                         const struct ftr_mpi_members *members);
