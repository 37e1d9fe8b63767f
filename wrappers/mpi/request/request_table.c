#include "mpi/request/request_table.h"

#include <sched.h>
#include <utlist.h>

enum {
    SHELF_BITS = 8,
    OWN_TWIN_SEARCH = 64,         /* how far a thread looks for a twin that it made itself */
    MAX_TWINS = 16384,            /* on one shelf, beyond those that were last kept */
    TWINS_KEPT = 1024,            /* the newest of each site */
    UNMOVED_TWINS_KEPT = 1 << 17, /* and the newest that are still where MPI stored them */
    SITE_COUNTERS = 1024,
};

/* The requests whose values hash alike. Few are live at once as a rule, so the newest is kept right
 * here, and only the others go into the table of all handles. */
static struct shelf {
    _Alignas(64) _Atomic bool locked;
    struct ftr_mpi_request *_Atomic resident;
    size_t others;
    struct ftr_mpi_request *twins; /* oldest first */
    size_t twin_count, twins_kept;
    struct ftr_mpi_request *untracked; /* one record for each value and site */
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
            : (struct ftr_mpi_request *)ftr_handle_take(&ftr_mpi_requests, key, address);
    if (overwritten)
        overwritten->address = NULL;
    request->is_guess = overwritten;
    ftr_handle_insert(&request->base, key, address);
    DL_APPEND(shelf->twins, request);
    shelf->twin_count++;
}

/* Takes all but the newest twins of each site, and links them by `next_free`, oldest first. */
static struct ftr_mpi_request *take_surplus(struct shelf *shelf)
{
    uint16_t kept[SITE_COUNTERS] = {0};
    size_t unmoved = 0;
    struct ftr_handle *surplus = NULL;
    shelf->twins_kept = shelf->twin_count;
    struct ftr_mpi_request *twin = shelf->twins;
    do {
        twin = twin->prev;
        if (twin->taker || !twin->posted_by || twin->traits & FTR_MPI_PERSISTENT)
            continue;
        if (twin->address && unmoved++ < UNMOVED_TWINS_KEPT)
            continue;
        uint16_t *newer = &kept[twin->base.site % SITE_COUNTERS];
        if (*newer < TWINS_KEPT) {
            ++*newer;
        } else if (ftr_mpi_table_try(twin, twin->value, shelf)) {
            twin->base.next_free = surplus;
            surplus = &twin->base;
            shelf->twins_kept--;
        }
    } while (twin != shelf->twins);
    return (struct ftr_mpi_request *)surplus;
}

static struct ftr_mpi_request *next_of_surplus(const struct ftr_mpi_request *twin)
{
    return (struct ftr_mpi_request *)twin->base.next_free;
}

static void announce_untracked(struct ftr_thread *thread, const struct ftr_mpi_request *surplus)
{
    size_t count = 0;
    for (const struct ftr_mpi_request *twin = surplus; twin; twin = next_of_surplus(twin))
        count++;
    struct ftr_event event = ftr_event_begin(thread, "untracked");
    ftr_put_key_int(thread, "count", (int64_t)count);
    ftr_put_key_string(thread, "message",
                       "these requests were complete from the start, and too many are pending to "
                       "tell them apart; from here on they are only counted");
    ftr_put_key(thread, "requests");
    ftr_put_array(thread, &ftr_mpi_type_request, count);
    for (const struct ftr_mpi_request *twin = surplus; twin; twin = next_of_surplus(twin))
        ftr_put_element(thread, twin->base.name);
    ftr_event_end(thread, event);
}

/* The record that counts a site's twins is named after the first of them. */
static void count_untracked(struct ftr_thread *thread, const struct ftr_mpi_request *twin)
{
    struct shelf *shelf = lock_shelf(twin->value);
    struct ftr_mpi_request *counter = shelf->untracked;
    while (counter && (counter->value != twin->value || counter->base.site != twin->base.site))
        counter = counter->next;
    if (!counter && (counter = (struct ftr_mpi_request *)ftr_handle_new_named(
                         thread, &ftr_mpi_requests, twin->base.name))) {
        counter->base.made_by = twin->base.made_by;
        counter->base.site = twin->base.site;
        counter->value = twin->value;
        counter->traits = FTR_MPI_UNTRACKED;
        counter->posted_by = twin->posted_by;
        LL_APPEND(shelf->untracked, counter);
    }
    if (counter)
        counter->untracked++;
    unlock_shelf(shelf);
}

static void give_up(struct ftr_thread *thread, struct ftr_mpi_request *surplus)
{
    announce_untracked(thread, surplus);
    for (struct ftr_mpi_request *twin = surplus, *next; twin; twin = next) {
        next = next_of_surplus(twin);
        count_untracked(thread, twin);
        ftr_mpi_request_forget(thread, twin);
    }
}

static struct ftr_mpi_request *untracked_with(const struct shelf *shelf, MPI_Request value)
{
    struct ftr_mpi_request *counter;
    LL_SEARCH_SCALAR(shelf->untracked, counter, value, value);
    return counter;
}

/* Counts one fewer, if there is any with that value. */
static bool take_untracked(struct ftr_thread *thread, struct shelf *shelf, MPI_Request value)
{
    struct ftr_mpi_request *counter = untracked_with(shelf, value);
    if (counter && !--counter->untracked) {
        LL_DELETE(shelf->untracked, counter);
        ftr_handle_release(thread, &counter->base);
    }
    return counter;
}

static void add_among_others(struct shelf *shelf, struct ftr_mpi_request *request)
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

/* Unlocks the shelf. A request of unknown origin is added before its call's entry, where an event
 * would be out of place. */
__attribute__((noinline)) static void
add_to_busy_shelf(struct ftr_thread *thread, struct shelf *shelf, struct ftr_mpi_request *request)
{
    add_among_others(shelf, request);
    bool too_many = shelf->twin_count > shelf->twins_kept + MAX_TWINS && request->function;
    struct ftr_mpi_request *surplus = too_many ? take_surplus(shelf) : NULL;
    unlock_shelf(shelf);
    if (surplus)
        give_up(thread, surplus);
}

void ftr_mpi_table_add(struct ftr_thread *thread, struct ftr_mpi_request *request,
                       const MPI_Request *address)
{
    MPI_Request value = *address;
    request->maker = thread;
    request->address = address;
    struct shelf *shelf = lock_shelf(value);
    request->value = value;
    if (FTR_UNLIKELY(shelf->resident || shelf->others)) {
        add_to_busy_shelf(thread, shelf, request);
        return;
    }
    atomic_store_explicit(&shelf->resident, request, memory_order_release);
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
        if (request->prev) {
            DL_DELETE(shelf->twins, request);
            shelf->twin_count--;
        }
        request->prev = NULL;
        shelf->others--;
    }
    request->value = ftr_mpi_request_null;
    unlock_shelf(shelf);
}

/* As ftr_mpi_table_try(), but a record that another request set holds will do too. */
static bool try_from_set(struct ftr_mpi_request *request, MPI_Request value, const void *taker)
{
    const void *holder = atomic_load_explicit(&request->taker, memory_order_relaxed);
    if (request->value == value && ftr_mpi_is_request_set(holder) && holder != taker) {
        if (!taker)
            return true;
        ftr_mpi_set_hand_over(holder, request);
    }
    return ftr_mpi_table_try(request, value, taker);
}

/* With a thread, only one that it made. */
static struct ftr_mpi_request *take_twin(struct shelf *shelf, MPI_Request value,
                                         const struct ftr_thread *thread, const void *taker)
{
    int searched = 0;
    for (struct ftr_mpi_request *twin = shelf->twins; twin; twin = twin->next) {
        if (thread && ++searched > OWN_TWIN_SEARCH)
            break;
        if ((thread && twin->maker != thread) || !try_from_set(twin, value, taker))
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
    if (first && first->maker == thread && try_from_set(first, value, taker))
        found = first;
    if (!found && taker && take_untracked(thread, shelf, value)) {
        unlock_shelf(shelf);
        return NULL;
    }
    if (!found)
        found = take_twin(shelf, value, thread, taker);
    if (!found && first && try_from_set(first, value, taker))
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
    bool has = first_with(shelf, value) || (shelf->twins && shelf->twins->value == value) ||
               untracked_with(shelf, value);
    unlock_shelf(shelf);
    return has;
}

/* `stored` is the record for the request's own address, which was not free, or NULL. */
__attribute__((noinline)) static struct ftr_mpi_request *take_slowly(struct ftr_thread *thread,
                                                                     MPI_Request value,
                                                                     const void *taker,
                                                                     struct ftr_mpi_request *stored)
{
    return stored && try_from_set(stored, value, taker) ? stored
                                                        : take_copied(thread, value, taker);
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
    return take_slowly(thread, value, taker, request);
}
