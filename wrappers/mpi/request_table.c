#include "mpi/request_table.h"

#include <sched.h>
#include <utlist.h>

enum {
    SHELF_BITS = 8,
    OWN_TWIN_SEARCH = 64, /* how far a thread looks for a twin that it made itself */
};

/* The requests whose values hash alike. Few are live at once as a rule, so the newest is kept right
 * here, and only the others go into the table of all handles. */
static struct shelf {
    _Alignas(64) _Atomic bool locked;
    struct ftr_mpi_request *_Atomic resident;
    size_t others;
    struct ftr_mpi_request *twins; /* oldest first */
} shelves[1 << SHELF_BITS];

FTR_INLINE struct shelf *shelf_of(MPI_Request value)
{
    return &shelves[(uintptr_t)value * 0x9e3779b97f4a7c15 >> (64 - SHELF_BITS)];
}

FTR_INLINE struct shelf *lock_shelf(MPI_Request value)
{
    struct shelf *shelf = shelf_of(value);
    while (ftr_mpi_threaded && atomic_exchange_explicit(&shelf->locked, true, memory_order_acquire))
        sched_yield();
    return shelf;
}

static void unlock_shelf(struct shelf *shelf)
{
    atomic_store_explicit(&shelf->locked, false, memory_order_release);
}

static struct ftr_mpi_request *look_up(MPI_Request value, const MPI_Request *address)
{
    return (struct ftr_mpi_request *)ftr_handle_find(&ftr_mpi_requests, (uintptr_t)value,
                                                     (uintptr_t)address);
}

FTR_INLINE struct ftr_mpi_request *first_with(struct shelf *shelf, MPI_Request value)
{
    struct ftr_mpi_request *resident = shelf->resident;
    return resident && resident->value == value ? resident : look_up(value, NULL);
}

static void add_twin(struct shelf *shelf, struct ftr_mpi_request *request,
                     struct ftr_mpi_request *first)
{
    uint64_t key = (uintptr_t)request->value, address = (uintptr_t)request->address;
    struct ftr_mpi_request *overwritten =
        first && first->address == request->address
            ? first
            : (struct ftr_mpi_request *)ftr_handle_claim(&ftr_mpi_requests, key, address);
    if (overwritten)
        overwritten->address = NULL;
    request->is_guess = overwritten;
    ftr_handle_insert(&request->base, key, address);
    DL_APPEND(shelf->twins, request);
}

__attribute__((noinline)) static void add_among_others(struct shelf *shelf,
                                                       struct ftr_mpi_request *request)
{
    struct ftr_mpi_request *first = first_with(shelf, request->value);
    if (first || (shelf->twins && shelf->twins->value == request->value)) {
        add_twin(shelf, request, first);
        shelf->others++;
        return;
    }
    /* The newest is the likeliest to end soon. Readers find the old one in the table by now. */
    struct ftr_mpi_request *old = shelf->resident;
    if (old) {
        ftr_handle_insert(&old->base, (uintptr_t)old->value, 0);
        shelf->others++;
    }
    atomic_store_explicit(&shelf->resident, request, memory_order_release);
}

void ftr_mpi_table_add(struct ftr_thread *thread, struct ftr_mpi_request *request,
                       const MPI_Request *address)
{
    MPI_Request value = *address;
    request->maker = thread;
    request->address = address;
    struct shelf *shelf = lock_shelf(value);
    request->value = value;
    if (FTR_LIKELY(!shelf->resident && !shelf->others))
        atomic_store_explicit(&shelf->resident, request, memory_order_release);
    else
        add_among_others(shelf, request);
    unlock_shelf(shelf);
}

void ftr_mpi_table_remove(struct ftr_mpi_request *request)
{
    struct shelf *shelf = lock_shelf(request->value);
    if (FTR_LIKELY(shelf->resident == request)) {
        atomic_store_explicit(&shelf->resident, NULL, memory_order_release);
    } else {
        if (!request->prev || request->address)
            ftr_handle_remove(&request->base);
        if (request->prev)
            DL_DELETE(shelf->twins, request);
        request->prev = NULL;
        shelf->others--;
    }
    request->value = ftr_mpi_request_null;
    unlock_shelf(shelf);
}

/* With a thread, only one that it made. */
static struct ftr_mpi_request *take_twin(struct shelf *shelf, MPI_Request value,
                                         const struct ftr_thread *thread, const void *taker)
{
    int searched = 0;
    for (struct ftr_mpi_request *twin = shelf->twins; twin; twin = twin->next) {
        if (thread && ++searched > OWN_TWIN_SEARCH)
            break;
        if ((thread && twin->maker != thread) || !ftr_mpi_table_try(twin, value, taker))
            continue;
        if (taker) {
            /* Out of the way of the search for the array's next request. */
            DL_DELETE(shelf->twins, twin);
            DL_APPEND(shelf->twins, twin);
        }
        return twin;
    }
    return NULL;
}

static struct ftr_mpi_request *take_copied(struct ftr_thread *thread, MPI_Request value,
                                           const void *taker)
{
    struct shelf *shelf = lock_shelf(value);
    struct ftr_mpi_request *first = first_with(shelf, value), *found = NULL;
    if (first && first->maker == thread && ftr_mpi_table_try(first, value, taker))
        found = first;
    if (!found)
        found = take_twin(shelf, value, thread, taker);
    if (!found && first && ftr_mpi_table_try(first, value, taker))
        found = first;
    if (!found)
        found = take_twin(shelf, value, NULL, taker);
    if (found && taker && shelf->twins)
        found->is_guess = true;
    unlock_shelf(shelf);
    return found || taker ? found : first;
}

bool ftr_mpi_table_has(MPI_Request value)
{
    struct shelf *shelf = lock_shelf(value);
    bool has = first_with(shelf, value) || (shelf->twins && shelf->twins->value == value);
    unlock_shelf(shelf);
    return has;
}

struct ftr_mpi_request *ftr_mpi_table_take(struct ftr_thread *thread, const MPI_Request *address,
                                           const void *taker)
{
    MPI_Request value = *address;
    struct ftr_mpi_request *request = first_with(shelf_of(value), value);
    if (!request || request->address != address)
        request = look_up(value, address);
    if (request && (!taker || ftr_mpi_table_try(request, value, taker)))
        return request;
    return take_copied(thread, value, taker);
}
