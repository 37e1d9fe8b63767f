#include "mpi/world.h"

bool ftr_mpi_threaded = true;
struct ftr_mpi_starts ftr_mpi_starts;

FTR_MPI_KIND(session, .describe = NULL);

bool ftr_mpi_world_running(void)
{
    int initialized = 0, finalized = 0;
    PMPI(Initialized)(&initialized);
    if (initialized)
        PMPI(Finalized)(&finalized);
    return initialized && !finalized;
}

static void note_if_open(struct ftr_handle *record, void *found)
{
    struct ftr_mpi_handle *session = (struct ftr_mpi_handle *)record;
    if (session->known && session->references)
        *(struct ftr_handle **)found = record;
}

static const struct ftr_handle *open_session(void)
{
    struct ftr_handle *found = NULL;
    ftr_handles_visit(&ftr_mpi_kind_session.factory, note_if_open, &found);
    return found;
}

bool ftr_mpi_running(void)
{
    return ftr_mpi_world_running() || open_session();
}

bool ftr_mpi_world_group(MPI_Group *group)
{
    if (ftr_mpi_world_running())
        return PMPI(Comm_group)(MPI_COMM_WORLD, group) == MPI_SUCCESS;
    const struct ftr_handle *session = open_session();
    return session && PMPI(Group_from_session_pset)((MPI_Session)session->key, FTR_MPI_WORLD_PSET,
                                                    group) == MPI_SUCCESS;
}
