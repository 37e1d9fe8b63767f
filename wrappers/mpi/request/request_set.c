#include "mpi/request/request_set.h"

#include "mpi/arguments.h"
#include "mpi/request/request_table.h"
#include <errno.h>
#include <stdlib.h>
#include <utlist.h>

enum {
    MAX_SETS = 8, /* of one thread */
    SAMPLES = 16, /* entries by which an array is recognised */
    BLOCK = 64,   /* entries that are compared at once */
};

/* A request that an entry held at the last call. */
struct former {
    uint64_t name, posted_by;
    bool stays; /* it is still somewhere in the array */
};

struct ftr_mpi_request_set {
    struct ftr_mpi_holder holder; /* first, so that the set has the same address */
    struct ftr_mpi_wait wait;
    struct ftr_mpi_request_set *next; /* the one used before it */
    uint64_t number;

    bool *active; /* for each entry: it counts in `wait.active` */

    /* How this call's requests differ from the last's. */
    int *changed; /* positions; in the end only those of requests that were added */
    struct former *formers;
    int added, removed;

    uint64_t since;       /* the `id` of the last call that recorded a change; 0 if there is none */
    uint64_t checkpoints; /* before the last call that recorded the whole array */
    bool records_change;  /* this call */

    /* The entries that this call may have ended, or with NULL the first so many. */
    const int *ended;
    int ended_count;
};

static const void *as_taker(const struct ftr_mpi_request_set *set)
{
    return (const char *)set + 1;
}

/* Passes the entry's record to another taker. False if the set no longer holds it. */
static bool pass_on(struct ftr_mpi_request_set *set, int position, const void *taker)
{
    struct ftr_mpi_request *request = set->wait.awaited[position].request;
    return request->position == position && ftr_mpi_change_taker(request, as_taker(set), taker);
}

static bool resembles(const struct ftr_mpi_request_set *set, const MPI_Request *requests, int count)
{
    if (set->wait.requests != requests)
        return false;
    int step = (count < set->wait.count ? count : set->wait.count) / SAMPLES, alike = 0;
    for (int position = 0; position < step * SAMPLES; position += step)
        alike += set->holder.copy[position] == requests[position];
    return alike > SAMPLES / 2;
}

/* Finds the set by the first request, for an array that has moved or shifted: bindings copy it for
 * each call, and some loops close its gaps. */
static struct ftr_mpi_request_set *holder_of_first(struct ftr_thread *thread,
                                                   const MPI_Request *requests, int count)
{
    for (const MPI_Request *end = requests + count; requests < end; requests++) {
        if (*requests == ftr_mpi_request_null)
            continue;
        const struct ftr_mpi_request *request = ftr_mpi_table_peek(thread, requests);
        struct ftr_mpi_holder *holder = request ? ftr_mpi_holder_of(request->taker) : NULL;
        return holder && holder->thread == thread ? (struct ftr_mpi_request_set *)holder : NULL;
    }
    return NULL;
}

static struct ftr_mpi_request_set *new_set(const struct ftr_thread *thread)
{
    static _Atomic uint64_t made;
    struct ftr_mpi_request_set *set = calloc(1, sizeof *set);
    if (set) {
        set->wait.set = set;
        set->wait.readable = true;
        set->holder.thread = thread;
        set->number = ++made;
    }
    return set;
}

/* The call is recorded correctly with any set, and most briefly with the one that last had this
 * array. */
static struct ftr_mpi_request_set *choose_set(struct ftr_thread *thread,
                                              const MPI_Request *requests, int count)
{
    struct ftr_mpi_waits *waits = thread->mpi;
    struct ftr_mpi_request_set *sets = waits->latest_long ? waits->latest_long->set : NULL;
    struct ftr_mpi_request_set *set = sets, *oldest = NULL;
    int set_count = 0;
    if (sets) /* its call may never have returned */
        sets->holder.in_call = sets->wait.open = false;
    for (; set && !resembles(set, requests, count); set = set->next, set_count++)
        oldest = set;
    if (!set)
        set = holder_of_first(thread, requests, count);
    if (!set && set_count == MAX_SETS)
        set = oldest;
    if (set)
        LL_DELETE(sets, set);
    else if (!(set = new_set(thread)))
        return NULL;
    LL_PREPEND(sets, set);
    waits->latest_long = &set->wait;
    return set;
}

/* Keeps the array as it is if memory has run out. */
static bool resize(void *array_pointer, size_t count, size_t size)
{
    void **array = array_pointer;
    void *larger = reallocarray(*array, count, size);
    *array = larger ? larger : *array;
    return larger;
}

static bool make_room(struct ftr_mpi_request_set *set, int count)
{
    struct ftr_mpi_wait *wait = &set->wait;
    size_t capacity = count < INT32_MAX / 2 ? 2 * (size_t)count : (size_t)count;
    MPI_Request *copy = NULL;
    if (!resize(&wait->awaited, capacity, sizeof *wait->awaited) ||
        !resize(&wait->own_statuses, capacity, sizeof *wait->own_statuses) ||
        !resize(&set->active, capacity, sizeof *set->active) ||
        !resize(&set->changed, capacity, sizeof *set->changed) ||
        !resize(&set->formers, capacity, sizeof *set->formers) ||
        !resize(&copy, capacity, sizeof(MPI_Request)))
        return false;
    for (int position = 0; position < wait->count; position++)
        copy[position] = FTR_MPI_STALE;
    memset(wait->own_statuses, 0, capacity * sizeof *wait->own_statuses);
    set->holder.copy = copy;
    set->holder.copy_capacity = wait->capacity = (int)capacity;
    return true;
}

/* Lists the positions that the last call or this one has, but not both alike. */
static int find_changes(struct ftr_mpi_request_set *set, const MPI_Request *requests, int count)
{
    const MPI_Request *copy = set->holder.copy;
    int last_count = set->wait.count, found = 0;
    int common = set->wait.requests != requests ? 0 : count < last_count ? count : last_count;
    for (int first = 0; first < common; first += BLOCK) {
        int end = common - first < BLOCK ? common : first + BLOCK;
        if (memcmp(copy + first, requests + first, (size_t)(end - first) * sizeof(MPI_Request)) ==
            0)
            continue;
        for (int position = first; position < end; position++)
            if (copy[position] != requests[position])
                set->changed[found++] = position;
    }
    for (int position = common; position < count || position < last_count; position++)
        set->changed[found++] = position;
    return found;
}

/* Empties the changed entries. Returns how many requests they held. */
static int drop_formers(struct ftr_mpi_request_set *set, int changes)
{
    int formers = 0;
    for (int i = 0; i < changes && set->changed[i] < set->wait.count; i++) {
        int position = set->changed[i];
        const struct ftr_mpi_awaited *entry = &set->wait.awaited[position];
        set->wait.active -= set->active[position];
        if ((int64_t)entry->name <= 0)
            continue;
        pass_on(set, position, NULL);
        entry->request->former_position = formers;
        set->formers[formers++] = (struct former){entry->name, entry->posted_by, false};
    }
    return formers;
}

/* A record's `former_position` may be left from any time, so it is only a hint. */
static bool stays(struct ftr_mpi_request_set *set, int formers, const struct ftr_mpi_awaited *entry)
{
    int hint = entry->request->former_position;
    struct former *former = hint >= 0 && hint < formers ? &set->formers[hint] : NULL;
    if (!former || former->name != entry->name || former->posted_by != entry->posted_by)
        return false;
    former->stays = true;
    return true;
}

static const struct ftr_mpi_awaited *fill_entry(struct ftr_thread *thread,
                                                struct ftr_mpi_request_set *set, int position)
{
    struct ftr_mpi_wait *wait = &set->wait;
    const MPI_Request *address = &wait->requests[position];
    struct ftr_mpi_request *request = &ftr_mpi_null_request;
    set->holder.copy[position] = *address;
    set->active[position] = false;
    if (*address != ftr_mpi_request_null) {
        request = ftr_mpi_request_take(thread, address, as_taker(set));
        request->position = position;
        set->active[position] = request->posted_by || !request->function;
    }
    wait->active += set->active[position];
    wait->awaited[position] =
        (struct ftr_mpi_awaited){request, request->base.name, request->posted_by, 0};
    return &wait->awaited[position];
}

static void update(struct ftr_thread *thread, struct ftr_mpi_request_set *set,
                   const MPI_Request *requests, int count)
{
    int changes = find_changes(set, requests, count);
    int formers = drop_formers(set, changes);
    set->wait.requests = requests;
    set->wait.count = count;
    set->added = set->removed = 0;
    for (int i = 0; i < changes && set->changed[i] < count; i++) {
        const struct ftr_mpi_awaited *entry = fill_entry(thread, set, set->changed[i]);
        if ((int64_t)entry->name > 0 && !stays(set, formers, entry))
            set->changed[set->added++] = set->changed[i];
    }
    for (int i = 0; i < formers; i++)
        if (!set->formers[i].stays)
            set->formers[set->removed++] = set->formers[i];
}

struct ftr_mpi_wait *ftr_mpi_set_begin(struct ftr_thread *thread, const MPI_Request *requests,
                                       int count)
{
    /* A call from a callback might be given the set that the call around it is using. */
    if (thread->top != thread->frames || !ftr_mpi_is_array(requests, count))
        return ftr_mpi_wait_begin(thread, requests, count);

    /* This gives back what a short wait took if it never returned. */
    int saved_errno = errno;
    ftr_mpi_wait_begin(thread, NULL, 0)->open = false;
    struct ftr_mpi_request_set *set = thread->mpi ? choose_set(thread, requests, count) : NULL;
    bool fits = set && (count <= set->wait.capacity || make_room(set, count));
    errno = saved_errno;
    if (!fits)
        return ftr_mpi_wait_begin(thread, requests, count);

    if (set->records_change) /* the last call never returned */
        set->since = 0;
    update(thread, set, requests, count);
    set->ended_count = 0;
    set->wait.peeking = false;
    set->wait.statuses = NULL;
    set->holder.in_call = set->wait.open = true;
    return &set->wait;
}

static void put_changes(struct ftr_thread *thread, const struct ftr_mpi_request_set *set)
{
    const struct ftr_mpi_awaited *awaited = set->wait.awaited;
    ftr_put_null(thread);
    FTR_PUT_WORDS(thread, FTR_TYPE(UINT), set->added, i, awaited[set->changed[i]].posted_by);
    ftr_put_word(thread, FTR_TYPE(UINT), set->number);
    ftr_put_word(thread, FTR_TYPE(UINT), set->since);
    if (set->added)
        FTR_PUT_WORDS(thread, &ftr_mpi_type_request, set->added, i, awaited[set->changed[i]].name);
    else
        ftr_put_null(thread);
    if (set->removed)
        FTR_PUT_WORDS(thread, &ftr_mpi_type_request, set->removed, i, set->formers[i].name);
}

void ftr_mpi_set_put(const struct ftr_wrapped *call, struct ftr_mpi_request_set *set)
{
    struct ftr_thread *thread = call->thread;
    uint64_t checkpoints = ftr_checkpoints;
    set->records_change = true;
    if (call->site->filtered || ftr_tracing != FTR_TRACING_ON) {
        set->since = 0;
        set->records_change = false;
    } else if (set->since && set->checkpoints == checkpoints &&
               set->added + set->removed < set->wait.count) {
        set->records_change = set->added || set->removed;
        put_changes(thread, set);
    } else {
        set->checkpoints = checkpoints;
        ftr_mpi_put_requests(thread, &set->wait);
        ftr_mpi_put_awaits(thread, &set->wait);
        ftr_put_word(thread, FTR_TYPE(UINT), set->number);
    }
}

/* The position of the `index`th entry that the call may have ended, or -1 if there is no such. */
static int ended_position(const struct ftr_mpi_request_set *set, int index)
{
    int position = set->ended ? set->ended[index] : index;
    return position >= 0 && position < set->wait.count ? position : -1;
}

/* From here on no other call can take these records. After an error, any request may be gone. */
static void secure_ended(struct ftr_mpi_request_set *set, int error, const int *ended, int count)
{
    set->ended = error ? NULL : ended;
    set->ended_count = error ? set->wait.count : count;
    for (int i = 0; i < set->ended_count; i++) {
        int position = ended_position(set, i);
        if (position >= 0 && (int64_t)set->wait.awaited[position].name > 0 &&
            !pass_on(set, position, &set->wait))
            set->wait.awaited[position].request = &ftr_mpi_no_request;
    }
}

static uint64_t name_at(const struct ftr_mpi_wait *wait, int position)
{
    return position >= 0 && position < wait->count ? wait->awaited[position].name : FTR_ABSENT;
}

static void put_completed(struct ftr_thread *thread, const struct ftr_mpi_wait *wait,
                          const int *positions, int count)
{
    FTR_PUT_WORDS(thread, &ftr_mpi_type_request, count, i,
                  name_at(wait, positions ? positions[i] : (int)i));
}

bool ftr_mpi_set_complete_any(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                              const int *flag, const int *index)
{
    secure_ended(wait->set, error, index, index != NULL);
    bool completed = ftr_mpi_complete_any(thread, wait, error, flag, index);
    if (completed)
        put_completed(thread, wait, index, 1);
    return completed;
}

bool ftr_mpi_set_complete_all(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                              const int *flag)
{
    secure_ended(wait->set, error, NULL, wait->count);
    bool completed = ftr_mpi_complete_all(thread, wait, error, flag);
    if (completed)
        put_completed(thread, wait, NULL, wait->count);
    return completed;
}

bool ftr_mpi_set_complete_some(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                               const int *count, const int *indices)
{
    int ended = !error && count && indices && *count > 0 && *count <= wait->count ? *count : 0;
    secure_ended(wait->set, error, indices, ended);
    bool completed = ftr_mpi_complete_some(thread, wait, error, count, indices);
    if (completed && count)
        put_completed(thread, wait, indices, *count);
    return completed;
}

void ftr_mpi_set_end(struct ftr_thread *thread, struct ftr_mpi_request_set *set)
{
    struct ftr_mpi_wait *wait = &set->wait;
    const struct ftr_frame *frame = thread->top;
    if (set->records_change) {
        bool recorded = frame->state != FTR_FRAME_HIDDEN && !frame->values_lost;
        set->since = !recorded ? 0 : frame->fruitless ? frame->shown_id : frame->id;
    }
    set->records_change = wait->open = false;
    set->holder.in_call = false;

    MPI_Request guessed = ftr_mpi_request_null;
    for (int i = 0; i < set->ended_count; i++) {
        int position = ended_position(set, i);
        if (position < 0 || (int64_t)wait->awaited[position].name <= 0)
            continue;
        struct ftr_mpi_request *request = wait->awaited[position].request;
        set->holder.copy[position] = FTR_MPI_STALE;
        if (request == &ftr_mpi_no_request)
            continue;
        if (wait->requests[position] != ftr_mpi_request_null) {
            ftr_mpi_change_taker(request, wait, NULL);
        } else {
            guessed = request->is_guess ? request->value : guessed;
            ftr_mpi_request_forget(thread, request);
            wait->awaited[position].request = &ftr_mpi_no_request;
        }
    }
    if (guessed != ftr_mpi_request_null)
        ftr_mpi_announce_guess(thread, guessed);
}
