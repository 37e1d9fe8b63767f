/* Whether MPI is running in this process, by MPI_Init or by sessions. startup.c sets the state. */
#pragma once

#include "mpi/objects/kind.h"

#define FTR_MPI_WORLD_PSET "mpi://WORLD"

struct ftr_mpi_session {
    struct ftr_mpi_handle handle;
};

extern FTR_LOCAL struct ftr_mpi_kind ftr_mpi_kind_session;

/* The starts that have returned and whose finalizing calls have not. An error handler can read
 * this without calling MPI. */
extern FTR_LOCAL struct ftr_mpi_starts {
    _Atomic bool world;
    _Atomic int sessions;
} ftr_mpi_starts;

FTR_INLINE bool ftr_mpi_errors_can_be_asked_about(void)
{
    return ftr_mpi_starts.world || ftr_mpi_starts.sessions > 0;
}

/* False once it is known that MPI calls never overlap. Atomic operations are then skipped. */
extern FTR_LOCAL bool ftr_mpi_threaded;

bool ftr_mpi_world_running(void); /* MPI_COMM_WORLD exists */
bool ftr_mpi_running(void);       /* that, or a session */

/* Gives the group of all world ranks, which the caller frees. */
bool ftr_mpi_world_group(MPI_Group *group);

/* Adds to a counter, atomically if MPI calls may overlap. Returns the new value. */
FTR_INLINE uint64_t ftr_mpi_add(uint64_t *counter, uint64_t amount)
{
    if (ftr_mpi_threaded)
        return __atomic_add_fetch(counter, amount, __ATOMIC_ACQ_REL);
    return *counter += amount;
}
