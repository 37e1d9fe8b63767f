/* Follows the calls that start and end MPI: records the facts of the process, and begins to watch
 * for errors. The routes in startup.c are declared by the generator. */
#pragma once

#include "mpi/library.h"

void ftr_mpi_world_starting(struct ftr_thread *thread);
void ftr_mpi_world_started(struct ftr_thread *thread);
void ftr_mpi_session_started(struct ftr_thread *thread, MPI_Session session);
