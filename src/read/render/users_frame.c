#include "read/render/users_frame.h"

#include "base/find.h"

static bool module_matches(const struct ftr_location *location, const char *const *patterns)
{
    return location->module && ftr_matches_any(location->module->path, patterns);
}

bool ftr_location_is_runtime(const struct ftr_location *location)
{
    static const char *const runtimes[] = {
        "libc.so*",     "libc-2.*",         "libm.so*",    "libpthread*", "ld-linux*",
        "ld-2.*",       "linux-vdso*",      "libstdc++*",  "libc++*",     "libgcc_s*",
        "libgfortran*", "libgomp*",         "lib[at]san*", "libmpi[._]*", "libmpich*",
        "libmpifort*",  "libmpicxx*",       "libopen-*",   "mca_*",       "libmca_*",
        "libpmix*",     "libuc[mpst][._]*", "libfabric*",  "lib*-fi.so*", "libfitrace*",
        "libomp.so*",   "libiomp5*",        NULL,
    };
    return !location->is_python &&
           (!location->module || ftr_matches_any(basename(location->module->path), runtimes));
}

bool ftr_location_is_interpreter(const struct ftr_location *location)
{
    static const char *const names[] = {
        "python", "python[23]", "python3.[0-9]*", "libpython3*", "_ctypes.*", "libffi.so*", NULL};
    return !location->is_python && location->module &&
           ftr_matches_any(basename(location->module->path), names);
}

/* The folders that hold Python's packages, and then those of its standard library. */
static const char *const python_folders[] = {"/site-packages/", "/dist-packages/", "/lib/python3.",
                                             "/lib64/python3."};

/* The part of the path that begins with the package's name, or NULL for the user's own file. */
static const char *python_package(const char *path)
{
    for (size_t i = 0; i < FTR_COUNT(python_folders); i++) {
        const char *folder = strstr(path, python_folders[i]);
        const char *slash = folder ? strchr(folder + strlen(python_folders[i]) - 1, '/') : NULL;
        if (slash)
            return slash + 1;
    }
    return NULL;
}

static enum ftr_owner python_owner(const char *script)
{
    /* Cython adds frames of its own to a traceback, under paths that name no folder of packages. */
    static const char *const hidden[] = {"<frozen *", "<too many lines>", "[!/]*.pyx",
                                         "[!/]*.px[id]", NULL};
    if (ftr_matches_any(script, hidden))
        return FTR_RUNTIME;
    return python_package(script) ? FTR_KNOWN_LIBRARY : FTR_OWN_LINE;
}

/* Their inline functions stand between a call and its line. */
static bool is_binding(struct ftr_source_frame frame)
{
    static const char *const headers[] = {"*rdma/f*.h", "*/mpicxx.h", "*ompi/mpi/cxx/*.h", NULL};
    static const char *const modules[] = {"*/mpi4py/MPI.*so", NULL};
    return module_matches(frame.location, modules) ||
           (frame.line && ftr_matches_any(frame.line->file, headers));
}

/* In a library that is linked statically, only names tell its code from the program's. PETSc's
 * functions have no common prefix, and its tutorials lie among its sources. */
static bool is_library_code(struct ftr_source_frame frame)
{
    static const char *const functions[] = {
        "H5[A-Z]_*",
        "H5[A-Z][A-Z]_*",
        "H5[ADFGLOPST][a-z]*",
        "H5_*",
        "hypre_*",
        "HYPRE_*",
        "ncmpi_*",
        "ncmpio_*",
        "[sdcz]mumps_*",
        "mumps_*",
        "ParMETIS_*",
        "libparmetis__*",
        "fftw*_mpi_*",
        "Cblacs_*",
        "blacs_*",
        "BI_*",
        NULL,
    };
    static const char *const sources[] = {
        "*petsc*/src/vec/*",
        "*petsc*/src/mat/*",
        "*petsc*/src/ksp/*",
        "*petsc*/src/snes/*",
        "*petsc*/src/ts/*",
        "*petsc*/src/tao/*",
        "*petsc*/src/dm/*",
        "*petsc*/src/sys/*",
        "*slepc*/src/sys/*",
        "*slepc*/src/eps/*",
        "*slepc*/src/svd/*",
        "*slepc*/src/[np]ep/*",
        NULL,
    };
    static const char *const examples[] = {"*/src/*/tutorials/*", "*/src/*/tests/*", NULL};
    return (frame.function && ftr_matches_any(frame.function, functions)) ||
           (frame.line && ftr_matches_any(frame.line->file, sources) &&
            !ftr_matches_any(frame.line->file, examples));
}

/* These may have lines too, since their users often build them with -g. */
static bool is_library(struct ftr_source_frame frame)
{
    static const char *const names[] = {
        "libpetsc*",     "libslepc*",
        "libHYPRE*",     "libhdf5*",
        "libnetcdf*",    "libpnetcdf*",
        "libscalapack*", "libblacs*",
        "libmkl_*",      "libfftw3*",
        "libparmetis*",  "libptscotch*",
        "lib*mumps*",    "libsuperlu*",
        "libadios2*",    "libboost_*",
        "libcaf_*",      "libtrilinos_*",
        "libopenblas*",  "libblas.*",
        "liblapack.*",   NULL,
    };
    static const char *const headers[] = {
        "/usr/include/*",  "/usr/local/include/*", "/usr/lib/*",        "/usr/share/*/include/*",
        "*/include/c++/*", "*/include/petsc*.h",   "*/include/boost/*", NULL,
    };
    const char *path = frame.location->module->path;
    return ftr_matches_any(basename(path), names) || python_package(path) ||
           is_library_code(frame) || (frame.line && ftr_matches_any(frame.line->file, headers));
}

enum ftr_owner ftr_source_frame_owner(struct ftr_source_frame frame)
{
    static const char *const libraries[] = {"/lib/*.so*",        "/lib64/*.so*",
                                            "/usr/lib/*.so*",    "/usr/lib64/*.so*",
                                            "*/opt/spack/*.so*", NULL};
    static const char *const programs[] = {"/usr/bin/*", "/usr/lib*", "*/opt/spack/*", NULL};
    const struct ftr_location *location = frame.location;
    if (location->is_python)
        return frame.line ? python_owner(frame.line->file) : FTR_RUNTIME;
    if (ftr_location_is_runtime(location) || ftr_location_is_interpreter(location) ||
        is_binding(frame) || (frame.function && strcmp(frame.function, "_start") == 0))
        return FTR_RUNTIME;
    if (is_library(frame))
        return FTR_KNOWN_LIBRARY;
    if (module_matches(location, libraries))
        return FTR_INSTALLED;
    if (frame.line)
        return FTR_OWN_LINE;
    return module_matches(location, programs) ? FTR_INSTALLED : FTR_OWN_NO_LINE;
}

struct ftr_users_frame ftr_users_frame(const struct ftr_frames *frames)
{
    struct ftr_users_frame users = {0};
    struct ftr_source_frame call = {0};
    for (size_t index = 0; index < frames->count && users.owner != FTR_OWN_LINE; index++) {
        struct ftr_source_frame frame = frames->all[index];
        enum ftr_owner owner = ftr_source_frame_owner(frame);
        if (owner > users.owner)
            users = (struct ftr_users_frame){frame, owner, index, call};
        if (owner != FTR_RUNTIME && (frame.function || !call.function))
            call = frame;
    }
    return users;
}

/* The compiler may leave Py_FinalizeEx() no frame with a name. But a running script is never this
 * near to Py_RunMain(). */
bool ftr_frames_are_pythons_exit(const struct ftr_frames *frames)
{
    for (size_t index = 0; index < frames->count; index++) {
        const char *name = frames->all[index].function;
        if (name &&
            (strcmp(name, "Py_FinalizeEx") == 0 || strcmp(name, "_Py_Finalize") == 0 ||
             strcmp(name, "Py_Exit") == 0 || (index < 3 && strcmp(name, "Py_RunMain") == 0)))
            return ftr_users_frame(frames).owner < FTR_OWN_NO_LINE;
    }
    return false;
}

struct ftr_users_frame ftr_users_frame_of_backtrace(struct ftr_reader *reader,
                                                    struct ftr_value backtrace)
{
    struct ftr_frames frames = ftr_frames_of_backtrace(reader, backtrace);
    struct ftr_users_frame users = ftr_users_frame(&frames);
    ftr_frames_free(&frames);
    return users;
}

static bool is_same_function(struct ftr_source_frame one, struct ftr_source_frame two)
{
    if (one.location->module != two.location->module)
        return false;
    if (!one.function || !two.function)
        return one.location == two.location && one.line == two.line;
    return strcmp(one.function, two.function) == 0 &&
           (!one.line || !two.line || strcmp(one.line->file, two.line->file) == 0);
}

struct ftr_frames ftr_users_frames(const struct ftr_frames *frames)
{
    struct ftr_users_frame users = ftr_users_frame(frames);
    struct ftr_frames own = {.cut = frames->cut};
    for (size_t index = users.index; users.frame.location && index < frames->count; index++) {
        struct ftr_source_frame frame = frames->all[index];
        if (ftr_source_frame_owner(frame) != users.owner)
            continue;
        FTR_RESERVE(own.all, own.capacity, own.count + 1);
        own.all[own.count++] = frame;
        size_t outermost = frames->count - 1;
        while (!is_same_function(frames->all[outermost], frame))
            outermost--;
        index = outermost;
    }
    return own;
}

void ftr_library_call_name(struct ftr_text *out, struct ftr_source_frame call)
{
    const char *path = call.location->module->path, *package = python_package(path);
    if (package && (call.location->is_python || !call.function))
        ftr_text_printf(out, "%.*s's ", (int)strcspn(package, "/."), package);
    if (call.function)
        ftr_function_shorten(out, call.function);
    else if (package) /* a stripped extension: its name says more than an offset */
        ftr_text_add(out, basename(path), strcspn(basename(path), "."));
    else
        ftr_source_frame_position(out, call);
}

void ftr_frames_phrase(struct ftr_text *out, const struct ftr_frames *frames, size_t callers)
{
    if (!frames->count)
        return;
    struct ftr_users_frame users = ftr_users_frame(frames);
    if (users.library_call.location) {
        ftr_text_put(out, ", in ");
        ftr_library_call_name(out, users.library_call);
        ftr_text_put(out, ", called from ");
        ftr_source_frame_describe(out, users.frame);
    } else {
        struct ftr_source_frame frame = users.frame.location ? users.frame : frames->all[0];
        ftr_text_put(out, frame.function && !frame.line ? " in " : " at ");
        ftr_source_frame_name(out, frame);
    }
    struct ftr_frames own = callers ? ftr_users_frames(frames) : (struct ftr_frames){0};
    for (size_t index = 1; index < own.count && index <= callers; index++) {
        ftr_text_put(out, ", called from ");
        ftr_source_frame_describe(out, own.all[index]);
    }
    ftr_frames_free(&own);
}
