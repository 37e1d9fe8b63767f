#include "mpi/check/requests.h"

#include "base/hash.h"
#include "mpi/check/bounds.h"
#include "mpi/check/state.h"
#include <stdlib.h>

enum {
    FIRST_STARTS = 4,
    BUCKETS = 1024,
};

/* A buffer of a persistent request. */
struct prepared {
    struct ftr_layout layout;
    uintptr_t base;
    enum ftr_buffer_use use;
    int partitions; /* 0 unless it is a partitioned send */
    uint64_t starts;
    bool is_checked; /* since its last start */
    struct prepared *other_side;
    MPI_Request request;
    struct prepared *next; /* in its bucket */
};

struct starting {
    int count;
    struct prepared *prepared[];
};

static _Atomic bool has_persistent;

/* The link to the request's first buffer, or the null one at the end of its bucket. */
static struct prepared **link_to(MPI_Request request)
{
    static struct prepared *buckets[BUCKETS];
    struct prepared **link = &buckets[(ftr_mix((uintptr_t)request, 0) >> 32) % BUCKETS];
    while (*link && (*link)->request != request)
        link = &(*link)->next;
    return link;
}

static struct prepared *take(MPI_Request request)
{
    struct prepared **link = link_to(request), *prepared = *link;
    if (prepared)
        *link = prepared->next;
    return prepared;
}

/* Returns what the request had before. */
static struct prepared *put(MPI_Request request, struct prepared *prepared)
{
    struct prepared *old = take(request);
    prepared->request = request;
    prepared->next = NULL;
    *link_to(request) = prepared;
    return old;
}

static struct ftr_completer completer_of(MPI_Request request)
{
    return (struct ftr_completer){.request = (uintptr_t)request};
}

static void end_operations(MPI_Request request)
{
    if (ftr_operations_may_have((uintptr_t)request) && ftr_check_lock()) {
        struct ftr_completer completer = completer_of(request);
        ftr_operations_end(&completer);
        ftr_check_unlock();
    }
}

void ftr_check_await(struct ftr_check_awaited *awaited, const MPI_Request *requests, int count)
{
    awaited->count = 0;
    for (int i = 0; requests && i < count; i++) {
        if (!ftr_operations_may_have((uintptr_t)requests[i]))
            continue;
        if (awaited->count == FTR_COUNT(awaited->requests)) {
            end_operations(requests[i]);
            continue;
        }
        awaited->requests[awaited->count].index = i;
        awaited->requests[awaited->count++].handle = requests[i];
    }
}

void ftr_check_completed(const struct ftr_check_awaited *awaited, int count, const int *indices)
{
    for (int i = 0; i < awaited->count; i++)
        for (int k = 0; k < count; k++)
            if (!indices || indices[k] == awaited->requests[i].index)
                end_operations(awaited->requests[i].handle);
}

static void discard(struct prepared *prepared)
{
    for (struct prepared *other; prepared; prepared = other) {
        other = prepared->other_side;
        free(prepared->layout.runs);
        free(prepared);
    }
}

void ftr_check_let_go(const MPI_Request *request, bool is_freed)
{
    if (!request)
        return;
    end_operations(*request);
    if (is_freed && has_persistent && ftr_check_lock()) {
        discard(take(*request));
        ftr_check_unlock();
    }
}

void ftr_check_prepare(MPI_Request request, struct ftr_layout layout, uintptr_t base,
                       enum ftr_buffer_use use, int partitions)
{
    struct prepared *prepared = malloc(sizeof *prepared);
    if (!prepared) {
        free(layout.runs);
        return;
    }
    *prepared = (struct prepared){.layout = layout,
                                  .base = base,
                                  .use = use,
                                  .partitions = use == FTR_BUFFER_SENT ? partitions : 0};
    prepared->other_side = put(request, prepared);
    has_persistent = true;
}

void *ftr_check_starting(const MPI_Request *requests, int count)
{
    if (!has_persistent || !requests || count <= 0 || !ftr_check_lock())
        return NULL;
    struct starting *starting = malloc(sizeof *starting + (size_t)count * sizeof(void *));
    for (int i = 0; starting && i < count; i++)
        starting->prepared[i] = take(requests[i]);
    if (starting)
        starting->count = count;
    ftr_check_unlock();
    return starting;
}

static void begin(const struct prepared *prepared, MPI_Request request, uint64_t first,
                  uint64_t end)
{
    ftr_operation_begin(ftr_layout_slice(&prepared->layout, first, end), prepared->base,
                        prepared->use, completer_of(request), prepared->starts - 1);
}

static void start(struct prepared *prepared, MPI_Request request)
{
    struct ftr_check_site *site = ftr_check_site_of(ftr_self->top->site->number);
    prepared->is_checked = ftr_check_is_due(prepared->starts++, FIRST_STARTS);
    if (!prepared->is_checked)
        return;
    if (!site->is_out_of_bounds && ftr_bounds_are_gone(&prepared->layout))
        site->is_out_of_bounds =
            ftr_bounds_check(&prepared->layout, prepared->base, ftr_side_name(prepared->use));
    if (!prepared->partitions)
        begin(prepared, request, 0, prepared->layout.bytes);
}

void ftr_check_started(void *state, const MPI_Request *requests, bool is_checked)
{
    struct starting *starting = state;
    if (!starting || !ftr_check_lock())
        return;
    for (int i = 0; i < starting->count; i++) {
        if (starting->prepared[i])
            discard(put(requests[i], starting->prepared[i]));
        for (struct prepared *each = starting->prepared[i]; each; each = each->other_side)
            if (is_checked)
                start(each, requests[i]);
            else
                each->is_checked = false;
    }
    free(starting);
    ftr_check_unlock();
}

void ftr_check_ready(MPI_Request request, int first, int last)
{
    if (!has_persistent || first < 0 || last < first || !ftr_check_lock())
        return;
    const struct prepared *prepared = *link_to(request);
    if (prepared && prepared->is_checked && prepared->partitions && !prepared->layout.is_partial) {
        uint64_t size = prepared->layout.bytes / (uint64_t)prepared->partitions;
        begin(prepared, request, (uint64_t)first * size, ((uint64_t)last + 1) * size);
    }
    ftr_check_unlock();
}
