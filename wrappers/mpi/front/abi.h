/* Tells a process's MPI library by its own symbols. Those of other files prove nothing: a layer
 * that translates between ABIs loads a real MPI, and has the variables of another. */
#pragma once

#include "record/loader/exports.h"

struct ftr_mpi_files {
    struct ftr_exports entries; /* the file that defines MPI's functions */
    struct ftr_exports core;    /* Open MPI 6 keeps the rest in a file of its own */
    const char *name;           /* of the first */
    const char *other_mpi;      /* another MPI's file, if that leaves the ABI in doubt */
    const char *backend;        /* NULL if the calls must stay untraced */
};

/* `scope` is from ftr_lookup_scope(), and has MPI_Init or PMPI_Init. */
struct ftr_mpi_files ftr_mpi_files_in(void *scope);
