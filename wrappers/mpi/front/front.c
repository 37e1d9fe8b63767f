/* Fills the trampolines' slots at the first MPI call: with a backend's wrappers if the library's
 * ABI is known, and otherwise with the library's own functions.
 *
 * A constructor may call MPI while its thread holds the loader's lock. So each thread that finds
 * the slots empty does its own lookups and loading, and only filling them is done under a lock. */
#include "core/front/lookup.h"
#include "core/front/references.h"
#include "mpi/front/abi.h"
#include "mpi/front/slots.h"
#include "record/identity/job.h"
#include "record/loader/loaded.h"
#include "record/loader/module.h"
#include "record/process.h"
#include "record/runtime/message.h"
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/auxv.h>

static pthread_mutex_t filling = PTHREAD_MUTEX_INITIALIZER;
static __thread volatile bool resolving __attribute__((tls_model("initial-exec")));
static _Atomic bool attached;
static _Atomic unsigned long long load_count_without_mpi;
static _Atomic ftr_any_function next[FTR_FRONT_SLOTS];
static _Atomic ftr_any_function *_Atomic slots;
static bool filled[FTR_FRONT_SLOTS];
static struct ftr_exports program;
static struct ftr_mpi_files mpi;

/* A variable's copy in the executable comes before the library's. */
static void *find_symbol(const char *name)
{
    void *address = ftr_export_named(mpi.entries, name) ?: ftr_export_named(mpi.core, name);
    return address ? ftr_export_named(program, name) ?: address : NULL;
}

struct diversion {
    const char *name;
    ftr_any_function target;
    bool done;
};

static void divert_reference(const struct ftr_reference *reference, void *context)
{
    struct diversion *diversion = context;
    if (strcmp(reference->name, diversion->name) == 0)
        diversion->done |= ftr_reference_set(reference, (void *)diversion->target);
}

static bool divert(const char *name, ftr_any_function target)
{
    struct diversion diversion = {.name = name, .target = target};
    ftr_references_visit(mpi.entries, divert_reference, &diversion);
    return diversion.done;
}

static const struct ftr_mpi_backend *load_backend(const char *name)
{
    void *module = ftr_module_load(name);
    if (!module)
        return NULL;
    const struct ftr_mpi_backend *backend = dlsym(module, FTR_MPI_BACKEND_SYMBOL);
    bool fits = backend && backend->entry_count == FTR_FRONT_FUNCTIONS;
    for (int i = 0; fits && i < FTR_FRONT_FUNCTIONS; i++)
        fits = strcmp(backend->entries[i].name, ftr_slot_name(i * FTR_MPI_ENTRY_POINTS)) == 0;
    if (!fits)
        ftr_print_message("%s.so is from another release of fitrace, so MPI calls are not traced",
                          name);
    return fits ? backend : NULL;
}

static void fill_slots(const struct ftr_mpi_backend *backend, const ftr_any_function *definitions)
{
    static const struct ftr_mpi_library library = {find_symbol, divert};
    if (backend) {
        for (int slot = 0; slot < FTR_FRONT_SLOTS; slot++)
            backend->entries[slot / FTR_MPI_ENTRY_POINTS].real[slot % FTR_MPI_ENTRY_POINTS] =
                definitions[slot];
        backend->attach(&library);
    }
    for (int slot = 0; slot < FTR_FRONT_SLOTS; slot++) {
        if (!definitions[slot])
            continue;
        filled[slot] = true;
        next[slot] = definitions[slot];
        slots[slot] = backend ? backend->entries[slot / FTR_MPI_ENTRY_POINTS]
                                    .wrappers[slot % FTR_MPI_ENTRY_POINTS]
                              : definitions[slot];
    }
}

/* Only rank 0 speaks, since every rank would say the same. */
static void say_why_untraced(const struct ftr_mpi_files *files)
{
    struct ftr_job job = {0};
    ftr_job_read(&job);
    if (job.rank > 0)
        return;
    if (files->other_mpi)
        ftr_print_message("%s may translate to the ABI of %s, so MPI calls are not traced",
                          files->name, files->other_mpi);
    else
        ftr_print_message(
            "%s is not Open MPI, MPICH or the standard ABI, so MPI calls are not traced",
            files->name);
}

static void attach(void *scope)
{
    ftr_any_function definitions[FTR_FRONT_SLOTS];
    for (int slot = 0; slot < FTR_FRONT_SLOTS; slot++)
        definitions[slot] = (ftr_any_function)ftr_lookup_next(scope, ftr_slot_name(slot));
    struct ftr_mpi_files files = ftr_mpi_files_in(scope);
    const struct ftr_mpi_backend *backend = files.backend ? load_backend(files.backend) : NULL;

    pthread_mutex_lock(&filling);
    bool first = !attached;
    if (first) {
        mpi = files;
        program = ftr_exports_around((const void *)getauxval(AT_PHDR));
        fill_slots(backend, definitions);
        attached = true;
    }
    pthread_mutex_unlock(&filling);
    if (first && !files.backend)
        say_why_untraced(&files);
}

/* A program may ask whether MPI is running long before it loads one. */
static void look_for_mpi(const void *caller)
{
    unsigned long long load_count = ftr_load_counts().loads;
    if (attached || load_count == load_count_without_mpi)
        return;
    void *scope =
        ftr_lookup_scope("PMPI_Init", NULL, caller) ?: ftr_lookup_scope("MPI_Init", NULL, caller);
    if (!scope)
        scope =
            ftr_lookup_scope("PMPI_Init", NULL, NULL) ?: ftr_lookup_scope("MPI_Init", NULL, NULL);
    if (scope)
        attach(scope);
    else
        load_count_without_mpi = load_count;
}

static int answer_no(int *flag)
{
    if (flag)
        *flag = 0;
    return 0;
}

static int fail_call(void)
{
    return 16; /* an error class in every ABI, MPI_ERR_OTHER in the standard one */
}

static double no_time(void)
{
    return 0;
}

/* For a function that was missing when MPI was looked for, or that MPI calls meanwhile. */
static ftr_any_function stand_in(int slot)
{
    static _Atomic bool said[FTR_FRONT_FUNCTIONS];
    int function = slot / FTR_MPI_ENTRY_POINTS;
    const char *name = ftr_slot_name(slot);
    void *scope =
        !next[slot] && ftr_export_anywhere(name) ? ftr_lookup_scope(name, NULL, NULL) : NULL;
    if (scope)
        next[slot] = (ftr_any_function)ftr_lookup_next(scope, name);
    if (next[slot])
        return next[slot];
    if (function == FTR_FRONT_MPI_Initialized || function == FTR_FRONT_MPI_Finalized)
        return (ftr_any_function)answer_no;
    if (!atomic_exchange(&said[function], true))
        ftr_print_message("%s was called, but no loaded library defines it; it returns an error",
                          name);
    bool is_clock = function == FTR_FRONT_MPI_Wtime || function == FTR_FRONT_MPI_Wtick;
    return is_clock ? (ftr_any_function)no_time : (ftr_any_function)fail_call;
}

ftr_any_function ftr_front_resolve(_Atomic ftr_any_function *slot_address, const void *caller,
                                   _Atomic ftr_any_function *all_slots)
{
    int slot = (int)(slot_address - all_slots);
    slots = all_slots;
    int saved_errno = errno;
    if (!resolving) {
        resolving = true;
        look_for_mpi(caller);
        resolving = false;
    }
    ftr_any_function code = attached && filled[slot] ? *slot_address : stand_in(slot);
    errno = saved_errno;
    return code;
}
