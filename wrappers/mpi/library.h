/* The MPI library of this process, as a backend sees it. Include this in place of <mpi.h>.
 *
 * A backend is built on one header and serves every release with the same ABI. It takes types and
 * constants from the header, and functions and variables from the front. */
#pragma once

#include "format/schema.h"
#include "mpi/backend.h"

#ifndef FTR_MPI_OPENMPI
#define FTR_MPI_OPENMPI 0
#endif
#ifndef FTR_MPI_MPICH
#define FTR_MPI_MPICH 0
#endif
#ifndef FTR_MPI_ABI
#define FTR_MPI_ABI 0
#endif

/* Set when the backend is attached. The two functions below call its members. */
extern FTR_LOCAL const struct ftr_mpi_library *ftr_mpi_library;
bool ftr_mpi_divert(const char *name, ftr_any_function target);
void *ftr_mpi_symbol(const char *name);

/* A symbol that is looked up once. */
#define FTR_MPI_SYMBOL(name)                                                                       \
    ({                                                                                             \
        static void *_Atomic address_;                                                             \
        void *known_ = address_;                                                                   \
        if (!known_)                                                                               \
            address_ = known_ = ftr_mpi_symbol(name);                                              \
        known_;                                                                                    \
    })

#if FTR_MPI_OPENMPI
#include "mpi/abi/openmpi.h"
#elif FTR_MPI_MPICH
#include "mpi/abi/mpich.h"
#else
#include "mpi/abi/standard.h"
#endif

#include "mpi/types.h"

/* PMPI(Comm_rank)(comm, &rank) calls the library itself. NULL if it lacks the function. */
#define PMPI(name) (ftr_mpi_real_##name[FTR_MPI_PROFILING])
