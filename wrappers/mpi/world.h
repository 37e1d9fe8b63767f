/* The start and end of MPI in this process, by MPI_Init or by sessions. */
#pragma once

#include "mpi/library.h"
#include "record/runtime/thread.h"

/* False once it is known that MPI calls never overlap. Atomic operations are then skipped. */
extern FTR_LOCAL bool ftr_mpi_threaded;

bool ftr_mpi_world_running(void); /* MPI_COMM_WORLD exists */
bool ftr_mpi_running(void);       /* that, or a session */

/* Gives the group of all world ranks, which the caller frees. */
bool ftr_mpi_world_group(MPI_Group *group);

void ftr_mpi_world_starting(struct ftr_thread *thread);
void ftr_mpi_world_started(struct ftr_thread *thread);
void ftr_mpi_session_started(struct ftr_thread *thread, MPI_Session session);

/* Returns the new value. */
FTR_INLINE uint64_t ftr_mpi_add(uint64_t *counter, uint64_t amount)
{
    if (ftr_mpi_threaded)
        return __atomic_add_fetch(counter, amount, __ATOMIC_ACQ_REL);
    return *counter += amount;
}
