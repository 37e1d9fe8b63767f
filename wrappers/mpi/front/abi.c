#include "mpi/front/abi.h"
#include "core/front/lookup.h"
#include "record/loader/loaded.h"
#include <stddef.h>

/* Tools such as Darshan define PMPI_Init too, but not this. */
#define LIBRARY_ONLY "PMPI_Initialized"

static bool is_mpi(struct ftr_exports file)
{
    return file.dynamic != _DYNAMIC && ftr_export_named(file, "PMPI_Init") &&
           ftr_export_named(file, LIBRARY_ONLY);
}

static int look_for_other_mpi(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct ftr_mpi_files *files = data;
    struct ftr_exports file = ftr_exports_of(info);
    if (file.dynamic == files->entries.dynamic || !is_mpi(file))
        return 0;
    files->other_mpi = info->dlpi_name;
    return 1;
}

/* A library with an ABI of its own has this function too, and answers -1. */
static int standard_abi_version(struct ftr_exports file)
{
    int (*get_version)(int *, int *) = ftr_export_named(file, "PMPI_Abi_get_version");
    int major = 0;
    int minor = 0;
    return get_version && get_version(&major, &minor) == 0 ? major : 0;
}

static const char *backend_for(struct ftr_mpi_files *files, void *scope)
{
    /* A layer that translates between ABIs never defines these. A file that does is a real MPI,
     * even if the process holds a second one. */
    bool is_openmpi = ftr_export_named(files->entries, "ompi_mpi_init");
    bool is_mpich = ftr_export_named(files->entries, "MPIR_Err_create_code");
    if (is_openmpi)
        return "mpi-openmpi";
    if (!is_mpich && dl_iterate_phdr(look_for_other_mpi, files))
        return NULL;
    if (ftr_export_named(files->entries, "MPIR_Dup_fn"))
        return "mpi-mpich";
    int version = standard_abi_version(files->entries);
    if (version == 1)
        return "mpi-abi";
    void *core = version < 0 ? ftr_lookup_next(scope, "ompi_mpi_init") : NULL;
    files->core = ftr_exports_around(core);
    return core ? "mpi-openmpi" : NULL;
}

struct ftr_mpi_files ftr_mpi_files_in(void *scope)
{
    void *entry = ftr_lookup_next(scope, LIBRARY_ONLY) ?: ftr_lookup_next(scope, "MPI_Init");
    struct ftr_loaded loaded = {.name = "this MPI"};
    ftr_loaded_find(entry, &loaded);
    struct ftr_mpi_files files = {.entries = ftr_exports_around(entry), .name = loaded.name};
    if (is_mpi(files.entries))
        files.backend = backend_for(&files, scope);
    return files;
}
