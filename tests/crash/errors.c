/* Makes objects, sets error handlers and fails, in the order of its arguments, and prints all that
 * a program can see of it. A step is one of `steps`, or TARGET=HANDLER. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5
#define HAS_SESSIONS
#endif

/* The object that was made last. */
static enum kind {
    COMM,
    WIN,
    FILE_,
    SESSION,
    NONE
} kind;
static MPI_Comm comm;
static MPI_Win win;
static MPI_File file;
static int word;
static int exit_in_handler;

static int class_of(int code)
{
    int class = -1;
    MPI_Error_class(code, &class);
    return class;
}

static void handled(const char *what, int code)
{
    printf("handler of %s got class %d\n", what, class_of(code));
    if (exit_in_handler)
        MPI_Abort(MPI_COMM_WORLD, 42); /* abort in handler */
}

static void on_comm(MPI_Comm *which, int *code, ...)
{
    handled(*which == MPI_COMM_WORLD ? "world" : *which == MPI_COMM_SELF ? "self" : "comm", *code);
}

static void on_win(MPI_Win *which, int *code, ...)
{
    handled(*which == win ? "win" : "another win", *code);
}

static void on_file(MPI_File *which, int *code, ...)
{
    handled(*which == file ? "file" : "another file", *code);
}

#ifdef HAS_SESSIONS
static MPI_Session session;

static void on_session(MPI_Session *which, int *code, ...)
{
    handled(*which == session ? "session" : "another session", *code);
}

static void make_session(void)
{
    kind = SESSION;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
}

static void make_session_comm(void)
{
    MPI_Group group;
    make_session();
    kind = COMM;
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "errors", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
}
#endif

static MPI_Errhandler handler_named(const char *name, enum kind of)
{
    MPI_Errhandler made = MPI_ERRHANDLER_NULL;
    if (strcmp(name, "fatal") == 0)
        return MPI_ERRORS_ARE_FATAL;
    if (strcmp(name, "return") == 0)
        return MPI_ERRORS_RETURN;
#ifdef MPI_ERRORS_ABORT
    if (strcmp(name, "abort") == 0)
        return MPI_ERRORS_ABORT;
#endif
    exit_in_handler = strcmp(name, "quit") == 0;
    if (of == COMM)
        MPI_Comm_create_errhandler(on_comm, &made);
    if (of == WIN)
        MPI_Win_create_errhandler(on_win, &made);
    if (of == FILE_)
        MPI_File_create_errhandler(on_file, &made);
#ifdef HAS_SESSIONS
    if (of == SESSION)
        MPI_Session_create_errhandler(on_session, &made);
#endif
    return made;
}

static void set_on_object(MPI_Errhandler handler)
{
    if (kind == COMM)
        MPI_Comm_set_errhandler(comm, handler);
    if (kind == WIN)
        MPI_Win_set_errhandler(win, handler);
    if (kind == FILE_)
        MPI_File_set_errhandler(file, handler);
#ifdef HAS_SESSIONS
    if (kind == SESSION)
        MPI_Session_set_errhandler(session, handler);
#endif
}

static void set(const char *target, const char *name)
{
    bool world = strncmp(target, "world", 5) == 0, self = strncmp(target, "self", 4) == 0;
    bool files = strncmp(target, "files", 5) == 0;
    MPI_Errhandler handler = handler_named(name, world || self ? COMM : files ? FILE_ : kind);
    if (world || self)
        MPI_Comm_set_errhandler(world ? MPI_COMM_WORLD : MPI_COMM_SELF, handler);
    else if (files)
        MPI_File_set_errhandler(MPI_FILE_NULL, handler);
    else
        set_on_object(handler);
    if (strcmp(name, "own") == 0)
        MPI_Errhandler_free(&handler);
}

static MPI_Errhandler handler_of_object(void)
{
    MPI_Errhandler got = MPI_ERRHANDLER_NULL;
    if (kind == COMM)
        MPI_Comm_get_errhandler(comm, &got);
    if (kind == WIN)
        MPI_Win_get_errhandler(win, &got);
    if (kind == FILE_)
        MPI_File_get_errhandler(file, &got);
#ifdef HAS_SESSIONS
    if (kind == SESSION)
        MPI_Session_get_errhandler(session, &got);
#endif
    return got;
}

/* Often, since each answer is a reference that must be real. */
static void get(void)
{
    for (int i = 0; i < 5 && kind != NONE; i++) {
        MPI_Errhandler got = handler_of_object();
        if (i == 0)
            puts(got == MPI_ERRORS_ARE_FATAL ? "fatal"
                 : got == MPI_ERRORS_RETURN  ? "return"
                                             : "other");
        MPI_Errhandler_free(&got);
    }
}

/* What a library does around a call that may fail. */
static void save_and_restore(void)
{
    MPI_Errhandler saved = handler_of_object();
    set_on_object(MPI_ERRORS_RETURN);
    set_on_object(saved);
    MPI_Errhandler_free(&saved);
}

static void fail(void)
{
    MPI_Datatype type;
    int code = MPI_SUCCESS;
    if (kind == COMM)
        code = MPI_Send(&word, 1, MPI_INT, 99, 0, comm);
    if (kind == WIN)
        code = MPI_Put(&word, -1, MPI_INT, 0, 0, 1, MPI_INT, win);
    if (kind == FILE_)
        code = MPI_File_write(file, &word, -1, MPI_INT, MPI_STATUS_IGNORE);
#ifdef HAS_SESSIONS
    MPI_Group group;
    if (kind == SESSION)
        code = MPI_Group_from_session_pset(session, "mpi://nothing", &group);
#endif
    if (kind == NONE)
        code = MPI_Type_contiguous(-1, MPI_INT, &type);
    printf("returned class %d\n", class_of(code));
}

static void raise_error(void)
{
    int code = MPI_SUCCESS;
    if (kind == COMM)
        code = MPI_Comm_call_errhandler(comm, MPI_ERR_TAG);
    if (kind == WIN)
        code = MPI_Win_call_errhandler(win, MPI_ERR_TAG);
    if (kind == FILE_)
        code = MPI_File_call_errhandler(file, MPI_ERR_TAG);
    printf("raised, and got class %d\n", class_of(code));
}

static void open_nothing(void)
{
    int code = MPI_File_open(MPI_COMM_SELF, "absent/", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    printf("returned class %d\n", class_of(code));
}

static void use_self(void)
{
    comm = MPI_COMM_SELF;
}

static void use_none(void)
{
    kind = NONE;
}

static void make_dup(void)
{
    MPI_Comm_dup(comm, &comm);
}

static void make_split(void)
{
    MPI_Comm_split(comm, 0, 0, &comm);
}

static void make_created(void)
{
    MPI_Group group;
    MPI_Comm_group(comm, &group);
    MPI_Comm_create(comm, group, &comm);
}

static void make_win(void)
{
    void *base;
    kind = WIN;
    MPI_Win_allocate(8, 1, MPI_INFO_NULL, comm, &base, &win);
    MPI_Win_fence(0, win);
}

static void make_file(void)
{
    kind = FILE_;
    MPI_File_open(comm, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
}

static void init(void)
{
    comm = MPI_COMM_WORLD;
    MPI_Init(NULL, NULL);
}

static void init_threads(void)
{
    int provided;
    comm = MPI_COMM_WORLD;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
}

static void finalize(void)
{
    if (kind == WIN)
        MPI_Win_free(&win);
    if (kind == FILE_)
        MPI_File_close(&file);
    MPI_Finalize();
}

static const struct {
    const char *name;
    void (*take)(void);
} steps[] = {
    {"init", init},
    {"init-threads", init_threads},
    {"self", use_self},
    {"none", use_none},
    {"dup", make_dup},
    {"split", make_split},
    {"create", make_created},
    {"win", make_win},
    {"file", make_file},
#ifdef HAS_SESSIONS
    {"session", make_session},
    {"session-comm", make_session_comm},
#endif
    {"get", get},
    {"restore", save_and_restore},
    {"fail", fail},
    {"raise", raise_error},
    {"open-nothing", open_nothing},
    {"finalize", finalize},
};

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    for (int i = 1; i < argc; i++) {
        const char *equals = strchr(argv[i], '=');
        if (equals)
            set(argv[i], equals + 1);
        for (size_t step = 0; step < sizeof steps / sizeof *steps; step++)
            if (strcmp(argv[i], steps[step].name) == 0)
                steps[step].take();
    }
    puts("survived");
    return 0;
}
