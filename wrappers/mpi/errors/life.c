/* Follows MPI's starts and ends. Another tool may bring one call here twice, nested. */
#include "mpi/errors/errhandler.h"
#include "mpi/request/ignored_statuses.h"
#include "record/process.h"

static _Atomic bool world_running;
static _Atomic int sessions_running;
static __thread int session_calls_done;

bool ftr_mpi_errors_can_be_asked_about(void)
{
    return world_running || sessions_running > 0;
}

static void watch_errors(void)
{
    ftr_mpi_redirect_fatal_handlers();
    ftr_mpi_redirect_wait_all();
    ftr_mpi_watch_mpich_errors();
}

static int world_started(int result)
{
    if (result == MPI_SUCCESS && !world_running && ftr_process_is_traced()) {
        world_running = true;
        watch_errors();
    }
    return result;
}

int ftr_mpi_route_init(ftr_real_MPI_Init real, int *argc, char ***argv)
{
    return world_started(real(argc, argv));
}

int ftr_mpi_route_init_thread(ftr_real_MPI_Init_thread real, int *argc, char ***argv, int required,
                              int *provided)
{
    return world_started(real(argc, argv, required, provided));
}

int ftr_mpi_route_finalize(ftr_real_MPI_Finalize real)
{
    int result = real();
    world_running = false;
    return result;
}

int ftr_mpi_route_session_init(ftr_real_MPI_Session_init real, MPI_Info info,
                               MPI_Errhandler errhandler, MPI_Session *session)
{
    int done_before = session_calls_done;
    int result = real(info, errhandler, session);
    if (result == MPI_SUCCESS && session_calls_done++ == done_before && ftr_process_is_traced()) {
        sessions_running++;
        watch_errors();
    }
    return result;
}

int ftr_mpi_route_session_finalize(ftr_real_MPI_Session_finalize real, MPI_Session *session)
{
    int done_before = session_calls_done;
    int result = real(session);
    if (result == MPI_SUCCESS && session_calls_done++ == done_before && sessions_running > 0)
        sessions_running--;
    return result;
}
