/* Tells whose call this is, and from which line.
 *
 * A Fortran or C++ binding, or another PMPI tool, stands between the program and the wrapper. The
 * size of each such frame is learnt once by unwinding and kept in a site's note, so that later
 * calls find the program's line with one load for each frame. */
#pragma once

#include "mpi/backend.h"
#include "record/site.h"

struct ftr_mpi_caller {
    const void *code; /* the wrapper's return address */
    uintptr_t stack;  /* the stack pointer there, with the door in its lowest bit */
};

/* To be evaluated in the function that the trampoline jumps to. */
#define FTR_MPI_CALLER(door)                                                                       \
    ((struct ftr_mpi_caller){__builtin_return_address(0),                                          \
                             (uintptr_t)__builtin_dwarf_cfa() + (door)})

/* The note of a site that is the program's own line. */
enum {
    FTR_MPI_NOTE_PROGRAM = 1
};

struct ftr_site *ftr_mpi_site_beyond(struct ftr_thread *thread, struct ftr_site *first,
                                     uintptr_t stack_and_door);

/* Used in place of ftr_site_find(). Returns the site of the program's line, or NULL if the call is
 * MPI's own, a binding's or another tool's: the wrapper then releases the thread and passes the
 * call through. Keeps errno. */
FTR_INLINE struct ftr_site *ftr_mpi_site(struct ftr_thread *thread,
                                         const struct ftr_function *function,
                                         struct ftr_mpi_caller caller)
{
    struct ftr_site *site = ftr_site_find(thread, function, caller.code, NULL);
    if (FTR_LIKELY(site->note == FTR_MPI_NOTE_PROGRAM))
        return site;
    return ftr_mpi_site_beyond(thread, site, caller.stack);
}
