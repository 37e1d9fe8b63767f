/* Python's ctypes and cffi ask the MPI library's own handle for its functions, which would pass
 * fitrace by. They get the trampolines. */
#include "base/find.h"
#include "core/front/lookup.h"
#include "record/loader/loaded.h"

struct count {
    const char *name;
    unsigned files;
};

static int count_definition(struct dl_phdr_info *file, size_t size FTR_UNUSED, void *data)
{
    struct count *count = data;
    struct ftr_exports exports = ftr_exports_of(file);
    count->files += exports.dynamic != _DYNAMIC && ftr_export_named(exports, count->name);
    return 0;
}

/* With a tool or a second MPI in the process, the trampoline might lead to another function. */
static bool is_only_definition(const char *name, const void *real)
{
    struct count count = {.name = name};
    dl_iterate_phdr(count_definition, &count);
    return count.files == 1 && ftr_export_anywhere(name) == real;
}

static bool may_divert(const char *name, const void *real, const void *caller)
{
    static const char *const bindings[] = {"*/_ctypes.*", "*/_cffi_backend.*", NULL};
    /* A script may ask these of one MPI and then use another. The first call through a trampoline
     * would tie the process to the wrong one. */
    static const char *const questions[] = {"*MPI_Get_version",
                                            "*MPI_Get_library_version",
                                            "*MPI_Initialized",
                                            "*MPI_Finalized",
                                            "*MPI_Abi_*",
                                            "*MPI_T_*",
                                            NULL};
    struct ftr_loaded file;
    if (!ftr_matches_any(name, (const char *const[]){"MPI*", "PMPI*", NULL}) ||
        ftr_matches_any(name, questions) || !ftr_loaded_find(caller, &file))
        return false;
    bool is_python = ftr_matches_any(file.name, bindings) ||
                     ftr_export_named(file.exports, "PyInit__ctypes"); /* where it is built in */
    return is_python && is_only_definition(name, real);
}

FTR_HANDLE_RULE(may_divert);
