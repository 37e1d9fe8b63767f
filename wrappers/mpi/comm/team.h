/* What a window or a file keeps of its communicator, which may be freed first. */
#pragma once

#include "mpi/objects/objects.h"

struct ftr_mpi_team {
    uint64_t identity, comm;
    int rank;
    struct ftr_mpi_members members;
};

struct ftr_mpi_team ftr_mpi_team_of(const struct ftr_mpi_comm *comm, uint64_t sequence);
void ftr_mpi_put_team(struct ftr_thread *thread, const struct ftr_mpi_team *team);
