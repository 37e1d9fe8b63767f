/* Fills the trampolines' slots at the first MPI call: with a backend's wrappers if the library's
 * ABI is known, and otherwise with the library's own functions. */
#include "front/front.h"
#include "front/lookup.h"
#include "front/slots.h"
#include "front/weak.h"
#include "record/process.h"
#include "record/say.h"
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static __thread volatile bool holding_lock __attribute__((tls_model("initial-exec")));
static _Atomic bool attached;
static _Atomic unsigned long long load_count_seen;
static ftr_mpi_code next[FTR_FRONT_SLOTS];
static bool defined[FTR_FRONT_SLOTS];

static void find_next_definitions(void)
{
    for (int slot = 0; slot < FTR_FRONT_SLOTS; slot++) {
        next[slot] = (ftr_mpi_code)ftr_lookup_next(ftr_slot_name(slot));
        defined[slot] = next[slot] != NULL;
    }
}

/* The order matters: MPICH 5 and Intel MPI export the last symbol under their own ABI too. */
static const char *backend_name(void)
{
    if (!ftr_lookup_next("PMPI_Init"))
        return NULL;
    if (ftr_lookup_symbol("ompi_mpi_comm_world"))
        return "mpi-openmpi";
    if (ftr_lookup_symbol("MPIR_Dup_fn"))
        return "mpi-mpich";
    return ftr_lookup_next("MPI_Abi_get_version") ? "mpi-abi" : NULL;
}

static const struct ftr_mpi_backend *load_backend(void)
{
    const char *name = backend_name();
    if (!name) {
        Dl_info library = {0};
        dladdr(ftr_lookup_next("MPI_Init"), &library);
        ftr_say("%s is not Open MPI, MPICH or the standard ABI, so MPI calls are not traced",
                library.dli_fname ? library.dli_fname : "this MPI");
        return NULL;
    }
    void *module = ftr_module_load(name);
    if (!module)
        return NULL;
    const struct ftr_mpi_backend *backend = dlsym(module, FTR_MPI_BACKEND_SYMBOL);
    bool fits = backend && backend->entry_count == FTR_FRONT_FUNCTIONS;
    for (int i = 0; fits && i < FTR_FRONT_FUNCTIONS; i++)
        fits = strcmp(backend->entries[i].name, ftr_slot_name(i * FTR_MPI_DOORS)) == 0;
    if (!fits)
        ftr_say("%s.so is from another release of fitrace, so MPI calls are not traced", name);
    return fits ? backend : NULL;
}

static void attach(void)
{
    const struct ftr_mpi_backend *backend = load_backend();
    if (backend) {
        for (int slot = 0; slot < FTR_FRONT_SLOTS; slot++)
            backend->entries[slot / FTR_MPI_DOORS].real[slot % FTR_MPI_DOORS] = next[slot];
        backend->attach(ftr_lookup_symbol);
    }
    for (int slot = 0; slot < FTR_FRONT_SLOTS; slot++)
        if (next[slot])
            ftr_front_slots[slot] =
                backend ? backend->entries[slot / FTR_MPI_DOORS].wrappers[slot % FTR_MPI_DOORS]
                        : next[slot];
    attached = true;
}

/* A program may ask whether MPI is running long before it loads one. */
static void look_for_mpi(void)
{
    unsigned long long load_count = ftr_lookup_load_count();
    if (attached || load_count == load_count_seen)
        return;
    load_count_seen = load_count;
    bool found = ftr_lookup_adopt("PMPI_Init") || ftr_lookup_adopt("MPI_Init");
    find_next_definitions();
    ftr_weak_references_clear(defined);
    if (found)
        attach();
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

/* For a function that was missing when MPI was looked for. */
static ftr_mpi_code stand_in(int slot)
{
    static bool said[FTR_FRONT_FUNCTIONS];
    int function = slot / FTR_MPI_DOORS;
    const char *name = ftr_slot_name(slot);
    if (next[slot])
        return next[slot];
    if (function == FTR_FRONT_MPI_Initialized || function == FTR_FRONT_MPI_Finalized)
        return (ftr_mpi_code)answer_no;
    if (ftr_lookup_adopt(name))
        return next[slot] = (ftr_mpi_code)ftr_lookup_next(name);
    if (!said[function])
        ftr_say("%s was called, but no loaded library defines it; it returns an error", name);
    said[function] = true;
    bool is_clock = function == FTR_FRONT_MPI_Wtime || function == FTR_FRONT_MPI_Wtick;
    return is_clock ? (ftr_mpi_code)no_time : (ftr_mpi_code)fail_call;
}

ftr_mpi_code ftr_front_resolve(_Atomic ftr_mpi_code *slot_address)
{
    int slot = (int)(slot_address - ftr_front_slots);
    if (holding_lock) /* the library calls itself while the backend questions it */
        return stand_in(slot);
    int saved_errno = errno;
    pthread_mutex_lock(&lock);
    holding_lock = true;
    look_for_mpi();
    ftr_mpi_code code = attached && defined[slot] ? *slot_address : stand_in(slot);
    holding_lock = false;
    pthread_mutex_unlock(&lock);
    errno = saved_errno;
    return code;
}

bool ftr_front_lacks(const char *name)
{
    if (ftr_lookup_in_progress() || ftr_slot_named(name) < 0)
        return false;
    int saved_errno = errno;
    /* No lock: the caller may be a constructor, and so hold the loader's. */
    bool found = ftr_lookup_next(name) || (!attached && ftr_lookup_adopt(name));
    errno = saved_errno;
    return !found;
}

void ftr_front_notice_new_objects(void)
{
    if (!attached)
        return;
    unsigned long long load_count = ftr_lookup_load_count();
    if (atomic_exchange(&load_count_seen, load_count) == load_count)
        return;
    int saved_errno = errno;
    ftr_weak_references_clear(defined);
    errno = saved_errno;
}

__attribute__((constructor)) static void correct_weak_references(void)
{
    if (attached || !ftr_weak_references_exist())
        return;
    int saved_errno = errno;
    pthread_mutex_lock(&lock);
    if (!attached) {
        find_next_definitions();
        ftr_weak_references_clear(defined);
    }
    pthread_mutex_unlock(&lock);
    errno = saved_errno;
}
