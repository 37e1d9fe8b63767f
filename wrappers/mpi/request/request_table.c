#include "mpi/request/request_table.h"

#include <sched.h>
#include <utlist.h>

enum {
    BUCKET_BITS = 8,
    OWN_DUPLICATE_SEARCH = 64, /* how far a thread looks for a duplicate that it made itself */
    MAX_DUPLICATES = 16384,    /* in one bucket, beyond those that were last kept */
    DUPLICATES_KEPT = 1024,    /* the newest of each site */
    UNMOVED_DUPLICATES_KEPT = 1 << 17, /* and the newest that are still where MPI stored them */
    SITE_COUNTERS = 1024,
};

/* The requests whose values hash alike. Few are live at once as a rule, so the newest is kept right
 * here, and only the others go into the table of all handles. */
static struct bucket {
    _Alignas(64) _Atomic bool locked;
    struct ftr_mpi_request *_Atomic newest;
    size_t others;
    struct ftr_mpi_request *duplicates; /* oldest first */
    size_t duplicate_count, duplicates_kept;
    struct ftr_mpi_request *untracked; /* one record for each value and site */
} buckets[1 << BUCKET_BITS];

FTR_INLINE struct bucket *bucket_of(MPI_Request value)
{
    return &buckets[(uintptr_t)value * 0x9e3779b97f4a7c15 >> (64 - BUCKET_BITS)];
}

FTR_INLINE struct bucket *lock_bucket(MPI_Request value)
{
    struct bucket *bucket = bucket_of(value);
    while (ftr_mpi_threaded &&
           atomic_exchange_explicit(&bucket->locked, true, memory_order_acquire))
        sched_yield();
    return bucket;
}

static void unlock_bucket(struct bucket *bucket)
{
    atomic_store_explicit(&bucket->locked, false, memory_order_release);
}

static struct ftr_mpi_request *look_up(MPI_Request value, const MPI_Request *address)
{
    return (struct ftr_mpi_request *)ftr_handle_find(&ftr_mpi_requests, (uintptr_t)value,
                                                     (uintptr_t)address);
}

FTR_INLINE struct ftr_mpi_request *first_with(struct bucket *bucket, MPI_Request value)
{
    struct ftr_mpi_request *newest = bucket->newest;
    return newest && newest->value == value ? newest : look_up(value, NULL);
}

static void add_duplicate(struct bucket *bucket, struct ftr_mpi_request *request,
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
    DL_APPEND(bucket->duplicates, request);
    bucket->duplicate_count++;
}

/* Takes all but the newest duplicates of each site, and links them by `next_free`, oldest first. */
static struct ftr_mpi_request *take_surplus(struct bucket *bucket)
{
    uint16_t kept[SITE_COUNTERS] = {0};
    size_t unmoved = 0;
    struct ftr_handle *surplus = NULL;
    bucket->duplicates_kept = bucket->duplicate_count;
    struct ftr_mpi_request *duplicate = bucket->duplicates;
    do {
        duplicate = duplicate->prev;
        if (duplicate->taker || !duplicate->posted_by || duplicate->traits & FTR_MPI_PERSISTENT)
            continue;
        if (duplicate->address && unmoved++ < UNMOVED_DUPLICATES_KEPT)
            continue;
        uint16_t *newer = &kept[duplicate->base.site % SITE_COUNTERS];
        if (*newer < DUPLICATES_KEPT) {
            ++*newer;
        } else if (ftr_mpi_table_try(duplicate, duplicate->value, bucket)) {
            duplicate->base.next_free = surplus;
            surplus = &duplicate->base;
            bucket->duplicates_kept--;
        }
    } while (duplicate != bucket->duplicates);
    return (struct ftr_mpi_request *)surplus;
}

static struct ftr_mpi_request *next_of_surplus(const struct ftr_mpi_request *duplicate)
{
    return (struct ftr_mpi_request *)duplicate->base.next_free;
}

static void announce_untracked(struct ftr_thread *thread, const struct ftr_mpi_request *surplus)
{
    size_t count = 0;
    for (const struct ftr_mpi_request *duplicate = surplus; duplicate;
         duplicate = next_of_surplus(duplicate))
        count++;
    struct ftr_event event = ftr_event_begin(thread, "untracked");
    ftr_put_key_int(thread, "count", (int64_t)count);
    ftr_put_key_string(thread, "message",
                       "these requests were complete from the start, and too many are pending to "
                       "tell them apart; from here on they are only counted");
    ftr_put_key(thread, "requests");
    ftr_put_array(thread, &ftr_mpi_type_request, count);
    for (const struct ftr_mpi_request *duplicate = surplus; duplicate;
         duplicate = next_of_surplus(duplicate))
        ftr_put_element(thread, duplicate->base.name);
    ftr_event_end(thread, event);
}

/* The record that counts a site's duplicates is named after the first of them. */
static void count_untracked(struct ftr_thread *thread, const struct ftr_mpi_request *duplicate)
{
    struct bucket *bucket = lock_bucket(duplicate->value);
    struct ftr_mpi_request *counter = bucket->untracked;
    while (counter &&
           (counter->value != duplicate->value || counter->base.site != duplicate->base.site))
        counter = counter->next;
    if (!counter && (counter = (struct ftr_mpi_request *)ftr_handle_new_named(
                         thread, &ftr_mpi_requests, duplicate->base.name))) {
        counter->base.made_by = duplicate->base.made_by;
        counter->base.site = duplicate->base.site;
        counter->value = duplicate->value;
        counter->traits = FTR_MPI_UNTRACKED;
        counter->posted_by = duplicate->posted_by;
        LL_APPEND(bucket->untracked, counter);
    }
    if (counter)
        counter->untracked++;
    unlock_bucket(bucket);
}

static void give_up(struct ftr_thread *thread, struct ftr_mpi_request *surplus)
{
    announce_untracked(thread, surplus);
    for (struct ftr_mpi_request *duplicate = surplus, *next; duplicate; duplicate = next) {
        next = next_of_surplus(duplicate);
        count_untracked(thread, duplicate);
        ftr_mpi_request_forget(thread, duplicate);
    }
}

static struct ftr_mpi_request *untracked_with(const struct bucket *bucket, MPI_Request value)
{
    struct ftr_mpi_request *counter;
    LL_SEARCH_SCALAR(bucket->untracked, counter, value, value);
    return counter;
}

/* Counts one fewer, if there is any with that value. */
static bool take_untracked(struct ftr_thread *thread, struct bucket *bucket, MPI_Request value)
{
    struct ftr_mpi_request *counter = untracked_with(bucket, value);
    if (counter && !--counter->untracked) {
        LL_DELETE(bucket->untracked, counter);
        ftr_handle_release(thread, &counter->base);
    }
    return counter;
}

static void add_among_others(struct bucket *bucket, struct ftr_mpi_request *request)
{
    struct ftr_mpi_request *first = first_with(bucket, request->value);
    if (first || (bucket->duplicates && bucket->duplicates->value == request->value)) {
        add_duplicate(bucket, request, first);
        bucket->others++;
        return;
    }
    /* The newest is the likeliest to end soon. Readers find the old one in the table by now. */
    struct ftr_mpi_request *old = bucket->newest;
    if (old) {
        ftr_handle_insert(&old->base, (uintptr_t)old->value, 0);
        bucket->others++;
    }
    atomic_store_explicit(&bucket->newest, request, memory_order_release);
}

/* Unlocks the bucket. Adding a request of unknown origin never gives duplicates up: that happens
 * before the call's entry is recorded, and the event would be out of place there. */
__attribute__((noinline)) static void add_to_busy_bucket(struct ftr_thread *thread,
                                                         struct bucket *bucket,
                                                         struct ftr_mpi_request *request)
{
    add_among_others(bucket, request);
    bool too_many =
        bucket->duplicate_count > bucket->duplicates_kept + MAX_DUPLICATES && request->function;
    struct ftr_mpi_request *surplus = too_many ? take_surplus(bucket) : NULL;
    unlock_bucket(bucket);
    if (surplus)
        give_up(thread, surplus);
}

void ftr_mpi_table_add(struct ftr_thread *thread, struct ftr_mpi_request *request,
                       const MPI_Request *address)
{
    MPI_Request value = *address;
    request->maker = thread;
    request->address = address;
    struct bucket *bucket = lock_bucket(value);
    request->value = value;
    if (FTR_UNLIKELY(bucket->newest || bucket->others)) {
        add_to_busy_bucket(thread, bucket, request);
        return;
    }
    atomic_store_explicit(&bucket->newest, request, memory_order_release);
    unlock_bucket(bucket);
}

void ftr_mpi_table_remove(struct ftr_mpi_request *request)
{
    struct bucket *bucket = lock_bucket(request->value);
    if (FTR_LIKELY(bucket->newest == request)) {
        atomic_store_explicit(&bucket->newest, NULL, memory_order_release);
    } else {
        if (!request->prev || request->address)
            ftr_handle_remove(&request->base);
        if (request->prev) {
            DL_DELETE(bucket->duplicates, request);
            bucket->duplicate_count--;
        }
        request->prev = NULL;
        bucket->others--;
    }
    request->value = ftr_mpi_request_null;
    unlock_bucket(bucket);
}

/* As ftr_mpi_table_try(), but it also takes the record from another holder. */
static bool try_even_if_held(struct ftr_mpi_request *request, MPI_Request value, const void *taker)
{
    const void *current = atomic_load_explicit(&request->taker, memory_order_relaxed);
    struct ftr_mpi_holder *holder = ftr_mpi_holder_of(current);
    if (request->value == value && holder && current != taker) {
        if (!taker)
            return true;
        int position = request->position;
        if ((!holder->in_call || holder->thread == ftr_self) &&
            ftr_mpi_change_taker(request, current, NULL) && position >= 0 &&
            position < holder->copy_capacity)
            __atomic_store_n(&holder->copy[position], FTR_MPI_STALE, __ATOMIC_RELAXED);
    }
    return ftr_mpi_table_try(request, value, taker);
}

/* Takes the oldest free duplicate. If `thread` is not NULL, only one that it made will do. */
static struct ftr_mpi_request *take_duplicate(struct bucket *bucket, MPI_Request value,
                                              const struct ftr_thread *thread, const void *taker)
{
    int searched = 0;
    for (struct ftr_mpi_request *duplicate = bucket->duplicates; duplicate;
         duplicate = duplicate->next) {
        if (thread && ++searched > OWN_DUPLICATE_SEARCH)
            break;
        if ((thread && duplicate->maker != thread) || !try_even_if_held(duplicate, value, taker))
            continue;
        if (taker) {
            /* It goes last, so that the search for the array's next request is short. */
            DL_DELETE(bucket->duplicates, duplicate);
            DL_APPEND(bucket->duplicates, duplicate);
        }
        return duplicate;
    }
    return NULL;
}

/* For a handle that the program has copied, so that its address says nothing. */
static struct ftr_mpi_request *take_copied(struct ftr_thread *thread, MPI_Request value,
                                           const void *taker)
{
    struct bucket *bucket = lock_bucket(value);
    struct ftr_mpi_request *first = first_with(bucket, value), *found = NULL;
    if (first && first->maker == thread && try_even_if_held(first, value, taker))
        found = first;
    if (!found && taker && take_untracked(thread, bucket, value)) {
        unlock_bucket(bucket);
        return NULL;
    }
    if (!found)
        found = take_duplicate(bucket, value, thread, taker);
    if (!found && first && try_even_if_held(first, value, taker))
        found = first;
    if (!found)
        found = take_duplicate(bucket, value, NULL, taker);
    if (found && taker && bucket->duplicates)
        found->is_guess = true;
    unlock_bucket(bucket);
    return found || taker ? found : first;
}

bool ftr_mpi_table_has(MPI_Request value)
{
    struct bucket *bucket = lock_bucket(value);
    bool has = first_with(bucket, value) ||
               (bucket->duplicates && bucket->duplicates->value == value) ||
               untracked_with(bucket, value);
    unlock_bucket(bucket);
    return has;
}

/* `stored` is the record for the request's own address, which was not free, or NULL. */
__attribute__((noinline)) static struct ftr_mpi_request *take_slowly(struct ftr_thread *thread,
                                                                     MPI_Request value,
                                                                     const void *taker,
                                                                     struct ftr_mpi_request *stored)
{
    return stored && try_even_if_held(stored, value, taker) ? stored
                                                            : take_copied(thread, value, taker);
}

/* NULL if the request has no record, or is one of those that are only counted. */
FTR_INLINE struct ftr_mpi_request *take(struct ftr_thread *thread, const MPI_Request *address,
                                        const void *taker)
{
    MPI_Request value = *address;
    struct ftr_mpi_request *request = first_with(bucket_of(value), value);
    if (!request || request->address != address)
        request = look_up(value, address);
    if (request && (!taker || ftr_mpi_table_try(request, value, taker)))
        return request;
    return take_slowly(thread, value, taker, request);
}

struct ftr_mpi_request *ftr_mpi_table_peek(struct ftr_thread *thread, const MPI_Request *address)
{
    return take(thread, address, NULL);
}

__attribute__((cold, noinline)) static struct ftr_mpi_request *
add_unknown(struct ftr_thread *thread, const MPI_Request *address, const void *taker)
{
    struct ftr_mpi_request *request =
        (struct ftr_mpi_request *)ftr_handle_new(thread, &ftr_mpi_requests);
    if (!request)
        return &ftr_mpi_no_request;
    bool has_duplicates = ftr_mpi_table_has(*address);
    request->taker = taker;
    ftr_mpi_table_add(thread, request, address);
    request->is_guess = has_duplicates;
    return request;
}

struct ftr_mpi_request *ftr_mpi_request_take(struct ftr_thread *thread, const MPI_Request *address,
                                             const void *taker)
{
    return take(thread, address, taker) ?: add_unknown(thread, address, taker);
}

struct ftr_mpi_request *ftr_mpi_request_find(struct ftr_thread *thread, const MPI_Request *address)
{
    if (!address)
        return &ftr_mpi_no_request;
    return *address == ftr_mpi_request_null ? &ftr_mpi_null_request
                                            : ftr_mpi_request_take(thread, address, NULL);
}

__attribute__((flatten)) uint64_t ftr_mpi_request_publish(struct ftr_thread *thread,
                                                          struct ftr_mpi_request *request,
                                                          const MPI_Request *address)
{
    uint64_t name = request->base.name;
    if (FTR_UNLIKELY(request == &ftr_mpi_no_request))
        return name;
    if (request->posted_by)
        ftr_mpi_request_count_sent(request, 1);
    if (FTR_UNLIKELY(!address || *address == ftr_mpi_request_null)) {
        ftr_mpi_request_forget(thread, request);
        return FTR_MPI_NULL_NAME;
    }
    ftr_mpi_table_add(thread, request, address);
    return name;
}

__attribute__((flatten)) void ftr_mpi_request_forget(struct ftr_thread *thread,
                                                     struct ftr_mpi_request *request)
{
    if (request->maker)
        ftr_mpi_table_remove(request);
    if (request->comm && ftr_mpi_is_freeable(&request->comm->handle))
        ftr_mpi_drop_hold(thread, &request->comm->handle);
    ftr_handle_release(thread, &request->base);
}
