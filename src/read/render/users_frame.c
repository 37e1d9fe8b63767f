#include "read/render/users_frame.h"

#include "base/find.h"
#include "read/symbols/file_names.h"
#include <stdlib.h>

/* A later one is nearer to what the user wrote. */
enum nearness {
    RUNTIME,
    NO_LINE,
    LIBRARY_LINE,
    OWN_LINE,
};

bool ftr_location_is_runtime(const struct ftr_location *location)
{
    static const char *const runtimes[] = {
        "libc.so*",     "libc-2.*",         "libm.so*",    "libpthread*", "ld-linux*",
        "ld-2.*",       "linux-vdso*",      "libstdc++*",  "libc++*",     "libgcc_s*",
        "libgfortran*", "libgomp*",         "lib[at]san*", "libmpi[._]*", "libmpich*",
        "libmpifort*",  "libmpicxx*",       "libopen-*",   "mca_*",       "libmca_*",
        "libpmix*",     "libuc[mpst][._]*", "libfabric*",  "lib*-fi.so*", "libfitrace*",
        NULL,
    };
    return !location->module || ftr_matches_any(basename(location->module->path), runtimes);
}

/* These may have lines too. The named ones are often built by their users, with -g. */
static bool is_installed_library(const struct ftr_module *module)
{
    static const char *const paths[] = {
        "/lib/*.so*",   "/lib64/*.so*", "/usr/lib/*.so*", "/usr/lib64/*.so*", "*/opt/spack/*.so*",
        "*/libpetsc*",  "*/libslepc*",  "*/libHYPRE*",    "*/libhdf5*",       "*/libnetcdf*",
        "*/libpython*", "*/mpi4py/*",   "*/bin/python*",  "*/lib-dynload/*",  NULL,
    };
    return ftr_matches_any(module->path, paths);
}

/* Their functions are inlined in the program, or frames of its own at -O0. */
static bool is_installed_header(const char *file)
{
    static const char *const headers[] = {
        "/usr/include/*",     "/usr/local/include/*",
        "/usr/lib/*",         "/usr/share/*/include/*",
        "*/include/c++/*",    "*rdma/f*.h",
        "*/mpicxx.h",         "*ompi/mpi/cxx/*.h",
        "*/include/petsc*.h", NULL,
    };
    return ftr_matches_any(file, headers);
}

static enum nearness nearness_of(struct ftr_source_frame frame)
{
    if (ftr_location_is_runtime(frame.location))
        return RUNTIME;
    if (!frame.line)
        return NO_LINE;
    return is_installed_library(frame.location->module) || is_installed_header(frame.line->file)
               ? LIBRARY_LINE
               : OWN_LINE;
}

bool ftr_source_frame_is_own(struct ftr_source_frame frame)
{
    return frame.line && nearness_of(frame) == OWN_LINE;
}

struct ftr_source_frame ftr_users_frame(struct ftr_reader *reader, struct ftr_value backtrace)
{
    struct ftr_source_frame best = {0};
    enum nearness nearest = RUNTIME;
    FTR_EACH (code, backtrace) {
        const struct ftr_location *location = ftr_reader_locate(reader, code.word);
        for (size_t index = 0; !index || index < location->line_count; index++) {
            struct ftr_source_frame frame = ftr_source_frame_at(location, index);
            enum nearness nearness = nearness_of(frame);
            if (nearness == OWN_LINE)
                return frame;
            if (nearness > nearest) {
                nearest = nearness;
                best = frame;
            }
        }
    }
    return best;
}

struct ftr_source_frame ftr_source_frame_at(const struct ftr_location *location, size_t index)
{
    bool has_line = index < location->line_count && location->lines[index].file;
    return (struct ftr_source_frame){location, has_line ? &location->lines[index] : NULL};
}

void ftr_source_frame_describe(struct ftr_text *out, struct ftr_source_frame frame)
{
    char *position = ftr_position_name(frame.location, frame.line);
    ftr_text_put(out, position);
    free(position);
}
