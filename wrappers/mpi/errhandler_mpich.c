/* What the stand-in handlers must know of MPICH and its relatives to act as they do. */
#include "mpi/errhandler.h"
#include "mpi/world.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    KILL_WAIT_SECONDS = 10
};

bool ftr_mpi_is_mpich_family(void)
{
    /* Under the standard ABI too, they export this for their I/O layer. */
    return ftr_mpi_symbol("MPIR_Dup_fn") || ftr_mpi_symbol("MPIR_Err_return_comm");
}

/* MPICH changed with release 4.2, which is its first for MPI 4.1. Intel MPI has that version of the
 * standard, and did not change. */
bool ftr_mpi_mpich_prefers_self(void)
{
    char library[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    PMPI(Get_library_version)(library, &length);
    if (strstr(library, "Intel(R) MPI") == library)
        return false;
    int version = 0;
    int subversion = 0;
    PMPI(Get_version)(&version, &subversion);
    return version > 4 || (version == 4 && subversion >= 1);
}

/* Otherwise MPICH would say that the application called MPI_Abort. */
static void silence_abort(void)
{
    int provided = 0;
    int index = 0;
    int count = 0;
    int yes = 1;
    void *handle = NULL;
    if (PMPI(T_cvar_get_index) &&
        PMPI(T_init_thread)(MPI_THREAD_SINGLE, &provided) == MPI_SUCCESS &&
        PMPI(T_cvar_get_index)("MPIR_CVAR_SUPPRESS_ABORT_MESSAGE", &index) == MPI_SUCCESS &&
        PMPI(T_cvar_handle_alloc)(index, NULL, &handle, &count) == MPI_SUCCESS)
        PMPI(T_cvar_write)(handle, &yes);
}

void ftr_mpi_mpich_abort(MPI_Comm comm, int class)
{
    if (comm == MPI_COMM_NULL && !ftr_mpi_world_has_started())
        exit(class); /* with sessions alone there is no MPI_COMM_SELF */
    silence_abort();
    PMPI(Abort)(comm == MPI_COMM_NULL ? MPI_COMM_SELF : comm, class);
    /* MPICH 5 only asks its launcher, and returns. The failed call must not seem to succeed. */
    sleep(KILL_WAIT_SECONDS);
    exit(class);
}

/* MPICH's own fatal path is not exported. It prints this and aborts with the code, whose low byte
 * is the class. Raising the error again would change the message, and Intel MPI's exit status. */
void ftr_mpi_mpich_die(MPI_Comm comm, int code)
{
    char message[FTR_MPI_MAX_MESSAGE] = "";
    int length = 0;
    int class = MPI_ERR_OTHER;
    PMPI(Error_string)(code, message, &length);
    PMPI(Error_class)(code, &class);
    const struct ftr_site *call = ftr_self ? ftr_self->top->site : NULL;
    (void)fprintf(stderr, "Fatal error in %s: %s\n", call ? call->function->name : "MPI", message);
    /* MPI_Abort may take the global lock, which a threaded call still holds here. */
    if (!ftr_mpi_threaded || !ftr_mpi_abort_on_return(comm, class))
        ftr_mpi_mpich_abort(comm, class);
}
