#include "mpi/world.h"

#include "mpi/objects/objects.h"
#include "record/crash/report.h"
#include "record/rank.h"
#include <stdatomic.h>

#define WORLD_PSET "mpi://WORLD"

enum {
    LIBRARY_VERSION_MAX = 8192 /* the largest MPI_MAX_LIBRARY_VERSION_STRING of any ABI */
};

bool ftr_mpi_threaded = true;
static _Atomic bool had_session;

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
    return session && PMPI(Group_from_session_pset)((MPI_Session)session->key, WORLD_PSET, group) ==
                          MPI_SUCCESS;
}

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

/* Ranks with different libraries may never get through MPI_Init. */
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

    /* Described now, so that even a rank that never names it says where it stands. */
    ftr_mpi_find(thread, &ftr_mpi_kind_comm, (uintptr_t)MPI_COMM_WORLD);
}

void ftr_mpi_session_started(struct ftr_thread *thread, MPI_Session session)
{
    ftr_mpi_threaded = true;
    MPI_Group world;
    if (atomic_exchange(&had_session, true) || ftr_mpi_world_running() ||
        PMPI(Group_from_session_pset)(session, WORLD_PSET, &world) != MPI_SUCCESS)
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
