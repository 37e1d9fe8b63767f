/* What a backend, lib/fitrace/mpi-{openmpi,mpich,abi}.so, exports to the front in libfitrace.so.
 * This header needs no MPI header. A backend does not link to MPI: it reaches every function and
 * variable of the library through what the front gives it here. */
#pragma once

#include "core/export.h"

#define FTR_MPI_BACKEND_SYMBOL "ftr_mpi_backend"

enum ftr_mpi_entry_point {
    FTR_MPI_PUBLIC,    /* MPI_X */
    FTR_MPI_PROFILING, /* PMPI_X */
    FTR_MPI_ENTRY_POINTS
};

struct ftr_mpi_entry {
    const char *name;                                /* MPI_X */
    ftr_any_function wrappers[FTR_MPI_ENTRY_POINTS]; /* where the trampolines jump */
    ftr_any_function *real; /* [FTR_MPI_ENTRY_POINTS]: the next MPI_X and the next PMPI_X */
};

/* The library beyond its MPI functions. Neither of these waits for the loader's lock. */
struct ftr_mpi_library {
    /* The address of one of its variables or internal functions as the program sees it, or NULL. */
    void *(*find_symbol)(const char *name);

    /* Sends its calls to one of its own functions to `target`. False if it calls that directly. */
    bool (*divert)(const char *name, ftr_any_function target);
};

/* The front fills `real` of every entry, with NULL for what the library lacks. Then it calls
 * attach() once, and only then points trampolines at wrappers: never at one whose `real` is NULL.
 */
struct ftr_mpi_backend {
    const struct ftr_mpi_entry *entries; /* every function of the spec, in strcmp() order */
    size_t entry_count;
    void (*attach)(const struct ftr_mpi_library *library);
};
