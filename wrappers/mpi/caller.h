/* Tells whose call this is, and from which line.
 *
 * A Fortran or C++ binding, or another PMPI tool, stands between the program and the wrapper. The
 * size of each such frame is learnt once by unwinding and kept in a site's note, so that later
 * calls find the program's line with one load for each frame. */
#pragma once

#include "record/site.h"

/* The note of a site that is the program's own line. */
enum {
    FTR_MPI_NOTE_PROGRAM = 1
};

struct ftr_site *ftr_mpi_site_beyond(struct ftr_thread *thread, struct ftr_site *first,
                                     bool profiling);

/* Used in place of ftr_site_find(), in the very function that called ftr_thread_acquire().
 * `caller` is that function's return address, and `profiling` says that it was entered as PMPI_X.
 * Returns the site of the program's line, or NULL if the call is MPI's own, a binding's or another
 * tool's: the wrapper then releases the thread and passes the call through. Keeps errno. */
FTR_INLINE struct ftr_site *ftr_mpi_site(struct ftr_thread *thread,
                                         const struct ftr_function *function, const void *caller,
                                         bool profiling)
{
    struct ftr_site *site = ftr_site_find(thread, function, caller, NULL);
    if (FTR_LIKELY(site->note == FTR_MPI_NOTE_PROGRAM))
        return site;
    return ftr_mpi_site_beyond(thread, site, profiling);
}
