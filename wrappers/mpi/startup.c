#include "mpi/startup.h"

#include "mpi/comm/comm.h"
#include "mpi/errors/fatal.h"
#include "mpi/request/ignored_statuses.h"
#include "record/crash/report.h"
#include "record/process.h"
#include "record/rank.h"

enum {
    LIBRARY_VERSION_MAX = 8192 /* the largest MPI_MAX_LIBRARY_VERSION_STRING of any ABI */
};

static _Atomic bool had_session;

/* Another tool may bring one call through its route twice, nested. If this count has moved during
 * the real call, the inner one has done the work. */
static __thread int session_calls_done;

static void put_versions(struct ftr_thread *thread)
{
    int major = 0, minor = 0, length = 0;
    PMPI(Get_version)(&major, &minor);
    ftr_put_key_word(thread, "mpi_version", FTR_TYPE(VERSION), (uint64_t)major << 16 | minor);

    static char text[LIBRARY_VERSION_MAX];
    if (PMPI(Get_library_version) && PMPI(Get_library_version)(text, &length) == MPI_SUCCESS) {
        text[strcspn(text, "\n")] = '\0';
        for (char *tab = text; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        ftr_put_key_string(thread, "mpi_library", text);
    }
    ftr_put_key_name(thread, "mpi_abi", FTR_MPI_ABI_NAME);
}

/* The versions are recorded first, since ranks with different libraries may hang in MPI_Init. */
void ftr_mpi_world_starting(struct ftr_thread *thread)
{
    struct ftr_event facts = ftr_facts_begin(thread);
    put_versions(thread);
    ftr_facts_end(thread, facts);
}

void ftr_mpi_world_started(struct ftr_thread *thread)
{
    int rank = 0, size = 0, level = MPI_THREAD_MULTIPLE, found = 0;
    int *tag_limit = NULL;
    MPI_Comm parent = MPI_COMM_NULL;
    PMPI(Comm_rank)(MPI_COMM_WORLD, &rank);
    PMPI(Comm_size)(MPI_COMM_WORLD, &size);
    PMPI(Comm_get_parent)(&parent);
    PMPI(Query_thread)(&level);
    PMPI(Comm_get_attr)(MPI_COMM_WORLD, MPI_TAG_UB, (void **)&tag_limit, &found);
    ftr_mpi_threaded = had_session || level == MPI_THREAD_MULTIPLE;
    ftr_rank_from_mpi(thread, rank, size, parent != MPI_COMM_NULL);
    ftr_report_exit_while(ftr_mpi_world_running);

    struct ftr_event facts = ftr_facts_begin(thread);
    ftr_put_key_word(thread, "mpi_thread_level", &ftr_mpi_type_thread_level, (uint64_t)level);
    if (found)
        ftr_put_key_int(thread, "mpi_tag_ub", *tag_limit);
    ftr_facts_end(thread, facts);

    /* Described now, so that every rank's journal has it, even if no call names it. */
    ftr_mpi_find(thread, &ftr_mpi_kind_comm, (uintptr_t)MPI_COMM_WORLD);
}

void ftr_mpi_session_started(struct ftr_thread *thread, MPI_Session session)
{
    ftr_mpi_threaded = true;
    MPI_Group world;
    if (atomic_exchange(&had_session, true) || ftr_mpi_world_running() ||
        PMPI(Group_from_session_pset)(session, FTR_MPI_WORLD_PSET, &world) != MPI_SUCCESS)
        return;
    int rank = 0, size = 0;
    PMPI(Group_rank)(world, &rank);
    PMPI(Group_size)(world, &size);
    PMPI(Group_free)(&world);
    ftr_rank_from_mpi(thread, rank, size, false);

    struct ftr_event facts = ftr_facts_begin(thread);
    put_versions(thread);
    ftr_facts_end(thread, facts);
}

static void watch_errors(void)
{
    ftr_mpi_redirect_fatal_handlers();
    ftr_mpi_redirect_wait_all();
    ftr_mpi_watch_mpich_errors();
}

static int after_init(int result)
{
    if (result == MPI_SUCCESS && !ftr_mpi_starts.world && ftr_process_is_traced()) {
        ftr_mpi_starts.world = true;
        watch_errors();
    }
    return result;
}

int ftr_mpi_route_init(ftr_real_MPI_Init real, int *argc, char ***argv)
{
    return after_init(real(argc, argv));
}

int ftr_mpi_route_init_thread(ftr_real_MPI_Init_thread real, int *argc, char ***argv, int required,
                              int *provided)
{
    return after_init(real(argc, argv, required, provided));
}

int ftr_mpi_route_finalize(ftr_real_MPI_Finalize real)
{
    int result = real();
    ftr_mpi_starts.world = false;
    return result;
}

int ftr_mpi_route_session_init(ftr_real_MPI_Session_init real, MPI_Info info,
                               MPI_Errhandler errhandler, MPI_Session *session)
{
    int done_before = session_calls_done;
    int result = real(info, errhandler, session);
    if (result == MPI_SUCCESS && session_calls_done++ == done_before && ftr_process_is_traced()) {
        ftr_mpi_starts.sessions++;
        watch_errors();
    }
    return result;
}

int ftr_mpi_route_session_finalize(ftr_real_MPI_Session_finalize real, MPI_Session *session)
{
    int done_before = session_calls_done;
    int result = real(session);
    if (result == MPI_SUCCESS && session_calls_done++ == done_before && ftr_mpi_starts.sessions > 0)
        ftr_mpi_starts.sessions--;
    return result;
}
