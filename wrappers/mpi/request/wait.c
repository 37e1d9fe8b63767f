#include "mpi/request/wait.h"

#include "mpi/objects/datatype.h"
#include <stdlib.h>

/* Shared by the threads for which memory ran out, and never given a request. */
static struct ftr_mpi_wait no_wait = {.first_name = FTR_ABSENT};

static bool is_own_record(const struct ftr_mpi_request *request)
{
    return (int64_t)request->base.name > 0;
}

static bool make_room(struct ftr_mpi_wait *wait, int count)
{
    int capacity = count < INT32_MAX / 2 ? 2 * count : count;
    struct ftr_mpi_awaited *awaited = calloc((size_t)capacity, sizeof *awaited);
    MPI_Status *statuses = calloc((size_t)capacity, sizeof *statuses);
    bool made = awaited && statuses;
    free(made ? wait->awaited : awaited);
    free(made ? wait->own_statuses : statuses);
    if (made) {
        wait->awaited = awaited;
        wait->own_statuses = statuses;
        wait->capacity = capacity;
    }
    return made;
}

/* A polling loop passes the same requests again, so the last call's record is tried first. */
FTR_INLINE struct ftr_mpi_request *take_record(struct ftr_thread *thread, struct ftr_mpi_wait *wait,
                                               const MPI_Request *address,
                                               struct ftr_mpi_request *last)
{
    if (*address == ftr_mpi_request_null)
        return &ftr_mpi_null_request;
    if (!last || last->address != address || !ftr_mpi_table_try(last, *address, wait))
        last = ftr_mpi_request_take(thread, address, wait);
    wait->active += last->posted_by || !last->function;
    return last;
}

struct ftr_mpi_wait *ftr_mpi_wait_begin_anew(struct ftr_thread *thread, const MPI_Request *requests,
                                             int count)
{
    if (FTR_UNLIKELY(!thread->mpi) && !(thread->mpi = calloc(1, sizeof(struct ftr_mpi_waits))))
        return &no_wait;
    struct ftr_mpi_waits *waits = thread->mpi;
    struct ftr_mpi_wait *wait = waits->by_depth + (thread->top - thread->frames);
    if (FTR_UNLIKELY(wait->open)) /* the last call never returned */
        for (int i = 0; i < wait->count; i++)
            ftr_mpi_wait_give_back(wait, wait->awaited[i].request);

    wait->readable =
        ftr_mpi_is_array(requests, count) && (count <= wait->capacity || make_room(wait, count));
    count = wait->readable ? count : 0;
    bool unchanged = count && count == wait->count;
    wait->requests = requests;
    wait->count = count;
    wait->active = 0;
    wait->peeking = false;
    wait->statuses = NULL;
    for (struct ftr_mpi_awaited *each = wait->awaited, *end = each + count; each < end; each++) {
        struct ftr_mpi_request *request = take_record(thread, wait, requests++, each->request);
        unchanged &= each->name == request->base.name && each->posted_by == request->posted_by;
        each->request = request;
        each->name = request->base.name;
        each->posted_by = request->posted_by;
    }
    wait->unchanged = unchanged;
    wait->open = true;

    const struct ftr_mpi_request *first = count ? wait->awaited[0].request : &ftr_mpi_no_request;
    wait->first_name = first->base.name;
    wait->first_posted_by = first->posted_by;
    return wait;
}

/* A guess among duplicates can be wrong only if another of them is still pending. */
__attribute__((cold)) void ftr_mpi_announce_guess(struct ftr_thread *thread, MPI_Request value)
{
    struct ftr_site *site = thread->top->site;
    if (site->announced || !site->number || !ftr_mpi_table_has(value))
        return;
    site->announced = true;
    struct ftr_event event = ftr_event_begin(thread, "guess");
    ftr_put_key_word(thread, "at", FTR_TYPE(SITE), site->number);
    ftr_put_key_string(thread, "message",
                       "MPI gave several requests one value, so calls at this line may have "
                       "completed another of them than they name");
    ftr_event_end(thread, event);
}

void ftr_mpi_wait_release(struct ftr_thread *thread, struct ftr_mpi_wait *wait)
{
    MPI_Request guessed = ftr_mpi_request_null;
    wait->open = false;
    for (int i = 0; i < wait->count; i++) {
        struct ftr_mpi_request *request = wait->awaited[i].request;
        if (wait->requests[i] != ftr_mpi_request_null) {
            ftr_mpi_wait_give_back(wait, request);
        } else if (is_own_record(request)) {
            guessed = request->is_guess ? request->value : guessed;
            ftr_mpi_request_forget(thread, request);
        }
    }
    if (FTR_UNLIKELY(guessed != ftr_mpi_request_null))
        ftr_mpi_announce_guess(thread, guessed);
}

void ftr_mpi_put_requests(struct ftr_thread *thread, const struct ftr_mpi_wait *wait)
{
    if (!wait->readable) {
        ftr_put_null(thread);
        return;
    }
    FTR_PUT_WORDS(thread, &ftr_mpi_type_request, wait->count, i, wait->awaited[i].name);
}

void ftr_mpi_put_awaits(struct ftr_thread *thread, const struct ftr_mpi_wait *wait)
{
    FTR_PUT_WORDS(thread, FTR_TYPE(UINT), wait->count, i, wait->awaited[i].posted_by);
}

uint64_t ftr_mpi_wait_bytes(const struct ftr_mpi_wait *wait)
{
    uint64_t bytes = 0;
    for (int i = 0; i < wait->count; i++)
        bytes = ftr_mpi_add_bytes(bytes, wait->awaited[i].request->bytes);
    return bytes;
}

void ftr_mpi_wait_started(const struct ftr_wrapped *call, struct ftr_mpi_wait *wait)
{
    for (int i = 0; i < wait->count; i++) {
        struct ftr_mpi_request *request = wait->awaited[i].request;
        if (!is_own_record(request))
            continue;

        /* Open MPI replaces a request whose last send is still in its buffers. */
        if (request->value != wait->requests[i]) {
            ftr_mpi_table_remove(request);
            ftr_mpi_table_add(call->thread, request, &wait->requests[i]);
        }
        if (!request->function)
            continue;
        ftr_mpi_request_post(request, call);
        request->starts++;
        request->cancelling = false;
        ftr_mpi_request_count_sent(request, 1);
    }
}

void ftr_mpi_wait_freed(struct ftr_mpi_wait *wait)
{
    const struct ftr_mpi_request *request = wait->count ? wait->awaited[0].request : NULL;
    if (request && request->posted_by && request->comm && request->traits & FTR_MPI_RECEIVES &&
        !request->cancelling && request->recv_tag != MPI_ANY_TAG)
        ftr_mpi_count_received(request->comm, (uint64_t)request->source,
                               (uint64_t)request->recv_tag);
}

const struct ftr_mpi_wait *ftr_mpi_wait_in_progress(const struct ftr_thread *thread)
{
    if (!thread->mpi || thread->top == thread->frames)
        return NULL;
    const char *roles = thread->top->site->function->roles;
    const struct ftr_mpi_waits *waits = thread->mpi;
    const struct ftr_mpi_wait *wait = &waits->by_depth[thread->top - thread->frames - 1];
    if (wait == waits->by_depth && !wait->open && waits->latest_long)
        wait = waits->latest_long;
    bool completes = ftr_has_word(roles, "one") || ftr_has_word(roles, "all") ||
                     ftr_has_word(roles, "any") || ftr_has_word(roles, "some");
    return completes && wait->open ? wait : NULL;
}
