/* Sees the fatal errors of MPICH and its relatives, through handlers that stand in for the
 * predefined fatal ones. The program sets and gets the predefined handles, and never sees ours.
 *
 * An object on which no handler was set has none: at the time of an error it uses that of
 * MPI_COMM_WORLD, or from MPI 4.1 that of MPI_COMM_SELF if one was set there. So the stand-in on
 * MPI_COMM_WORLD also sees the errors of such windows and communicators. Duplicates inherit it, and
 * it then defers as they would have.
 *
 * With threads, MPICH holds a communicator's lock while its handler runs, so no handler here gets,
 * sets or calls the handler of its own communicator. */
#include "mpi/errhandler.h"
#include "mpi/errhandler_withheld.h"
#include <pthread.h>

#ifdef MPI_ERRORS_ABORT
#define FTR_ERRORS_ABORT MPI_ERRORS_ABORT
#else
#define FTR_ERRORS_ABORT MPI_ERRORS_ARE_FATAL
#endif

enum object {
    COMM,
    WIN,
    FILE_,
    SESSION,
    OBJECTS
};
enum meaning {
    UNSET,
    ARE_FATAL,
    ABORT,
    MEANINGS
};

static pthread_mutex_t creating = PTHREAD_MUTEX_INITIALIZER;
static _Atomic MPI_Errhandler stand_ins[OBJECTS][MEANINGS]; /* 0 until made */
static _Atomic bool watching;
static bool self_comes_first;
static _Atomic MPI_Errhandler set_on_world, set_on_self; /* by the program; 0 if none */
static __thread bool raised_by_program;

static bool is_fatal(MPI_Errhandler handler)
{
    return handler == MPI_ERRORS_ARE_FATAL || handler == FTR_ERRORS_ABORT;
}

static void die(MPI_Comm comm, int code)
{
    if (ftr_mpi_error_is_ours())
        return;
    ftr_mpi_error_report(code, true);
    ftr_mpi_mpich_die(comm, code);
}

static void on_other_error(void *object, int *code, ...)
{
    (void)object;
    die(MPI_COMM_NULL, *code);
}

static void on_comm_error(MPI_Comm *comm, int *code, ...)
{
    die(raised_by_program ? MPI_COMM_NULL : *comm, *code);
}

static void on_unset_comm_error(MPI_Comm *comm, int *code, ...)
{
    bool to_self = self_comes_first && set_on_self;
    MPI_Comm target = to_self ? MPI_COMM_SELF : MPI_COMM_WORLD;
    MPI_Errhandler handler = to_self ? set_on_self : set_on_world;
    (void)comm;
    if (raised_by_program)
        die(MPI_COMM_NULL, *code);
    else if (!handler || is_fatal(handler))
        die(target, *code);
    else if (handler == MPI_ERRORS_RETURN)
        ftr_mpi_withhold(*code);
    else
        PMPI(Comm_call_errhandler)(target, *code);
}

static MPI_Errhandler create_stand_in(enum object object, enum meaning meaning)
{
    const ftr_mpi_fn_MPI_Comm_create_errhandler creators[OBJECTS] = {
        PMPI(Comm_create_errhandler), PMPI(Win_create_errhandler), PMPI(File_create_errhandler),
        PMPI(Session_create_errhandler)};
    ftr_mpi_code function = (ftr_mpi_code)on_other_error;
    if (object == COMM)
        function =
            meaning == UNSET ? (ftr_mpi_code)on_unset_comm_error : (ftr_mpi_code)on_comm_error;
    MPI_Errhandler made = 0;
    return creators[object] && creators[object](function, &made) == MPI_SUCCESS ? made : 0;
}

static MPI_Errhandler stand_in(enum object object, enum meaning meaning)
{
    pthread_mutex_lock(&creating);
    if (!stand_ins[object][meaning])
        stand_ins[object][meaning] = create_stand_in(object, meaning);
    pthread_mutex_unlock(&creating);
    return stand_ins[object][meaning];
}

static MPI_Errhandler for_library(enum object object, MPI_Errhandler handler)
{
    if (!watching || !is_fatal(handler))
        return handler;
    MPI_Errhandler ours = stand_in(object, handler == MPI_ERRORS_ARE_FATAL ? ARE_FATAL : ABORT);
    return ours ? ours : handler;
}

static MPI_Errhandler for_program(enum object object, MPI_Errhandler handler)
{
    for (enum meaning meaning = UNSET; handler && meaning < MEANINGS; meaning++)
        if (handler == stand_ins[object][meaning])
            return meaning == ABORT ? FTR_ERRORS_ABORT : MPI_ERRORS_ARE_FATAL;
    return handler;
}

/* Getting a handler takes a reference. MPICH counts none for the predefined ones. */
static int hide_stand_in(enum object object, int result, MPI_Errhandler *handler)
{
    if (result != MPI_SUCCESS)
        return result;
    MPI_Errhandler shown = for_program(object, *handler);
    if (shown != *handler) {
        PMPI(Errhandler_free)(handler);
        *handler = shown;
    }
    return result;
}

/* A launcher may have chosen another first handler, which then stays. */
void ftr_mpi_stand_in_on_world(void)
{
    if (!ftr_mpi_is_mpich_family())
        return;
    watching = true;
    self_comes_first = ftr_mpi_mpich_prefers_self();
    MPI_Errhandler first = MPI_ERRHANDLER_NULL;
    PMPI(Comm_get_errhandler)(MPI_COMM_WORLD, &first);
    MPI_Errhandler ours = first == MPI_ERRORS_ARE_FATAL ? stand_in(COMM, UNSET) : 0;
    if (ours)
        PMPI(Comm_set_errhandler)(MPI_COMM_WORLD, ours);
    else
        set_on_world = first;
}

/* MPICH 4.0 cannot make a handler before its first session. */
void ftr_mpi_stand_in_on_session(MPI_Session session)
{
    if (!ftr_mpi_is_mpich_family())
        return;
    watching = true;
    MPI_Errhandler first = MPI_ERRHANDLER_NULL;
    if (PMPI(Session_get_errhandler)(session, &first) != MPI_SUCCESS)
        return;
    if (is_fatal(first))
        PMPI(Session_set_errhandler)(session, for_library(SESSION, first));
    else if (first != MPI_ERRORS_RETURN)
        PMPI(Errhandler_free)(&first);
}

void ftr_mpi_stand_ins_forget(void)
{
    watching = false;
    set_on_world = set_on_self = (MPI_Errhandler)0;
    for (enum object object = COMM; object < OBJECTS; object++)
        for (enum meaning meaning = UNSET; meaning < MEANINGS; meaning++)
            stand_ins[object][meaning] = (MPI_Errhandler)0;
}

int ftr_mpi_route_comm_set_errhandler(ftr_mpi_fn_MPI_Comm_set_errhandler real, MPI_Comm comm,
                                      MPI_Errhandler errhandler)
{
    int result = real(comm, for_library(COMM, errhandler));
    if (result == MPI_SUCCESS && comm == MPI_COMM_WORLD)
        set_on_world = for_program(COMM, errhandler);
    if (result == MPI_SUCCESS && comm == MPI_COMM_SELF)
        set_on_self = for_program(COMM, errhandler);
    return result;
}

/* Raising an error on an object with no handler is fatal, and passes by every stand-in. */
#define REPORT_IF_UNSET(Name, handle, code)                                                        \
    do {                                                                                           \
        struct ftr_thread *thread = watching ? ftr_thread_acquire() : NULL;                        \
        MPI_Errhandler handler = MPI_ERRHANDLER_NULL;                                              \
        if (!thread)                                                                               \
            break;                                                                                 \
        PMPI(Name##_get_errhandler)(handle, &handler);                                             \
        bool unset = is_fatal(handler);                                                            \
        if (!unset && handler != MPI_ERRHANDLER_NULL && handler != MPI_ERRORS_RETURN)              \
            PMPI(Errhandler_free)(&handler);                                                       \
        ftr_thread_release(thread);                                                                \
        if (unset)                                                                                 \
            ftr_mpi_error_report(code, true);                                                      \
    } while (0)

int ftr_mpi_route_win_call_errhandler(ftr_mpi_fn_MPI_Win_call_errhandler real, MPI_Win win,
                                      int errorcode)
{
    REPORT_IF_UNSET(Win, win, errorcode);
    return real(win, errorcode);
}

int ftr_mpi_route_comm_call_errhandler(ftr_mpi_fn_MPI_Comm_call_errhandler real, MPI_Comm comm,
                                       int errorcode)
{
    REPORT_IF_UNSET(Comm, comm, errorcode);
    raised_by_program = true;
    int result = real(comm, errorcode);
    raised_by_program = false;
    return result;
}

int ftr_mpi_route_comm_from_group(ftr_mpi_fn_MPI_Comm_create_from_group real, MPI_Group group,
                                  const char *stringtag, MPI_Info info, MPI_Errhandler errhandler,
                                  MPI_Comm *newcomm)
{
    return real(group, stringtag, info, for_library(COMM, errhandler), newcomm);
}

int ftr_mpi_route_intercomm_from_groups(ftr_mpi_fn_MPI_Intercomm_create_from_groups real,
                                        MPI_Group local_group, int local_leader,
                                        MPI_Group remote_group, int remote_leader,
                                        const char *stringtag, MPI_Info info,
                                        MPI_Errhandler errhandler, MPI_Comm *newintercomm)
{
    return real(local_group, local_leader, remote_group, remote_leader, stringtag, info,
                for_library(COMM, errhandler), newintercomm);
}

#define ROUTE_GET(name, Name, object)                                                              \
    int ftr_mpi_route_##name##_get_errhandler(ftr_mpi_fn_MPI_##Name##_get_errhandler real,         \
                                              MPI_##Name handle, MPI_Errhandler *errhandler)       \
    {                                                                                              \
        return hide_stand_in(object, real(handle, errhandler), errhandler);                        \
    }

#define ROUTE_SET(name, Name, object)                                                              \
    int ftr_mpi_route_##name##_set_errhandler(ftr_mpi_fn_MPI_##Name##_set_errhandler real,         \
                                              MPI_##Name handle, MPI_Errhandler errhandler)        \
    {                                                                                              \
        return real(handle, for_library(object, errhandler));                                      \
    }

ROUTE_GET(comm, Comm, COMM)
ROUTE_GET(win, Win, WIN)
ROUTE_SET(win, Win, WIN)
ROUTE_GET(file, File, FILE_)
ROUTE_SET(file, File, FILE_)
ROUTE_GET(session, Session, SESSION)
ROUTE_SET(session, Session, SESSION)
