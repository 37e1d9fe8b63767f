#include "mpi/check/call.h"

#include "base/settings/options.h"
#include "mpi/check/bounds.h"
#include "mpi/check/watches.h"
#include "mpi/check/windows.h"
#include <stdlib.h>

enum {
    FIRST_CALLS = 48,
    FIRST_PREPARED = 256,       /* a loop makes all persistent requests at once */
    BYTES_PER_CALL = 256 << 10, /* what a check of more costs is counted as further calls */
    RUNS_PER_CALL = 256,
};

/* The recorder reads the settings only after the backend is attached. */
bool ftr_check_is_wanted(void)
{
    const char *value = getenv("FITRACE_CHECK");
    bool wanted = false;
    return value && ftr_parse_switch(value, &wanted) && wanted;
}

static void start(void)
{
    static _Atomic bool started;
    if (FTR_LIKELY(started) || !ftr_check_lock())
        return;
    if (!started) {
        ftr_watches_start();
        ftr_bounds_start(ftr_operations_see_free);
    }
    started = true;
    ftr_check_unlock();
}

/* A call that passes through finds the frame of the call around it. That may be of the same
 * function, if another tool hands the call on. */
static bool is_being_recorded(const struct ftr_thread *thread, const char *function)
{
    static __thread uint64_t last_id;
    if (!thread || thread->busy || !thread->top->site || ftr_tracing == FTR_TRACING_OFF)
        return false;
    const char *name = thread->top->site->function->name;
    if ((name != function && strcmp(name, function) != 0) || thread->top->id == last_id)
        return false;
    last_id = thread->top->id;
    return true;
}

bool ftr_check_begin(struct ftr_check_call *check, const char *function)
{
    check->send.present = check->recv.present = check->is_due = false;
    check->thread = is_being_recorded(ftr_self, function) ? ftr_self : NULL;
    if (!check->thread)
        return false;
    start();
    /* Threads that share a site may lose a count, which does no harm. */
    check->site = ftr_check_site_of(check->thread->top->site->number);
    check->turn = check->site->calls++;
    check->is_due = ftr_check_is_due(check->turn, FIRST_CALLS);
    return true;
}

static uint64_t hash_of(const struct ftr_check_buffer *buffer)
{
    return buffer->present ? ftr_mix((uintptr_t)buffer->address, (uint64_t)buffer->count) : 0;
}

static struct ftr_layout layout_of(struct ftr_check_call *check,
                                   const struct ftr_check_buffer *buffer)
{
    struct ftr_layout layout = ftr_layout_of(check->thread, buffer);
    check->site->calls += layout.count / RUNS_PER_CALL;
    return layout;
}

static void check_bounds(struct ftr_check_call *check, const struct ftr_check_buffer *buffer)
{
    if (!buffer->present || check->site->is_out_of_bounds)
        return;
    if (!check->is_due && !ftr_bounds_are_overrun(check->thread, buffer))
        return;
    if (!ftr_check_lock())
        return;
    struct ftr_layout layout = layout_of(check, buffer);
    check->site->is_out_of_bounds = ftr_bounds_check(&layout, (uintptr_t)buffer->address,
                                                     buffer == &check->send ? "send" : "receive");
    free(layout.runs);
    ftr_check_unlock();
}

/* A count that grows may overrun at any time, so a call that is not due still gets a glance. */
void ftr_check_buffers(struct ftr_check_call *check)
{
    uint64_t buffers = hash_of(&check->send) + 3 * hash_of(&check->recv);
    if (!check->is_due && buffers == check->site->last_buffers)
        return;
    check->site->last_buffers = buffers;
    check_bounds(check, &check->recv);
    check_bounds(check, &check->send);
}

/* False for a send buffer that MPI itself overwrites. */
static bool use_of(const struct ftr_check_call *check, const struct ftr_check_buffer *buffer,
                   enum ftr_buffer_use *use)
{
    bool is_one = check->send.present && check->recv.present && check->send.address &&
                  check->send.address == check->recv.address;
    *use = buffer == &check->send ? FTR_BUFFER_SENT
           : buffer->may_be_read  ? FTR_BUFFER_SENT_AND_RECEIVED
                                  : FTR_BUFFER_RECEIVED;
    return buffer->present && !(is_one && buffer == &check->send);
}

void ftr_check_posted(struct ftr_check_call *check, struct ftr_completer completer)
{
    if (!check->is_due || !ftr_check_lock())
        return;
    for (int side = 0; side < 2; side++) {
        const struct ftr_check_buffer *buffer = side ? &check->recv : &check->send;
        enum ftr_buffer_use use;
        if (!use_of(check, buffer, &use))
            continue;
        struct ftr_layout layout = layout_of(check, buffer);
        check->site->calls += use == FTR_BUFFER_SENT ? layout.bytes / BYTES_PER_CALL : 0;
        ftr_operation_begin(layout, (uintptr_t)buffer->address, use, completer, check->turn);
    }
    ftr_check_unlock();
}

void ftr_check_prepared(struct ftr_check_call *check, MPI_Request request, int partitions)
{
    if (!check->thread || !ftr_check_is_due(check->turn, FIRST_PREPARED) || !ftr_check_lock())
        return;
    for (int side = 0; side < 2; side++) {
        const struct ftr_check_buffer *buffer = side ? &check->recv : &check->send;
        enum ftr_buffer_use use;
        if (use_of(check, buffer, &use))
            ftr_check_prepare(request, layout_of(check, buffer), (uintptr_t)buffer->address, use,
                              partitions);
    }
    ftr_check_unlock();
}

void ftr_check_end(const struct ftr_check_call *check)
{
    if (check->is_due && ftr_windows_exist() && ftr_check_lock()) {
        ftr_windows_watch(check->turn);
        ftr_check_unlock();
    }
}

void ftr_check_accessed(const struct ftr_check_call *check, MPI_Win win, MPI_Aint displacement)
{
    if (check->is_due && ftr_check_lock()) {
        ftr_windows_hint(win, displacement);
        ftr_check_unlock();
    }
}

static void check_window_bounds(const struct ftr_check_call *check, const void *base, MPI_Aint size)
{
    struct ftr_byte_run run = {(uintptr_t)base, (uintptr_t)base + (uintptr_t)size};
    if (!check->site->is_out_of_bounds && size > 0)
        check->site->is_out_of_bounds =
            ftr_bounds_check(&(struct ftr_layout){.runs = &run, .count = 1}, run.start, "window");
}

void ftr_check_window_made(const struct ftr_check_call *check, MPI_Win win)
{
    if (!check->thread || !ftr_check_lock())
        return;
    void *base = NULL;
    MPI_Aint *size = NULL;
    int *unit = NULL, found;
    PMPI(Win_get_attr)(win, MPI_WIN_BASE, (void *)&base, &found);
    PMPI(Win_get_attr)(win, MPI_WIN_SIZE, (void *)&size, &found);
    PMPI(Win_get_attr)(win, MPI_WIN_DISP_UNIT, (void *)&unit, &found);
    if (size && unit && *size > 0) {
        check_window_bounds(check, base, *size);
        ftr_windows_add(win, (uintptr_t)base, (uintptr_t)base, (size_t)*size, (size_t)*unit);
    }
    ftr_check_unlock();
}

void ftr_check_attached(const struct ftr_check_call *check, MPI_Win win, const void *base,
                        MPI_Aint size)
{
    if (check->thread && size > 0 && ftr_check_lock()) {
        check_window_bounds(check, base, size);
        ftr_windows_add(win, 0, (uintptr_t)base, (size_t)size, 1);
        ftr_check_unlock();
    }
}

void ftr_check_synchronised(uint64_t object, int target)
{
    if (ftr_operations_may_have(object) && ftr_check_lock()) {
        ftr_operations_end(&(struct ftr_completer){.object = object, .target = target});
        ftr_check_unlock();
    }
}

void ftr_check_detaching(MPI_Win win, const void *base)
{
    if (ftr_windows_exist() && ftr_check_lock()) {
        ftr_windows_remove(win, (uintptr_t)base);
        ftr_check_unlock();
    }
}

void ftr_check_finalizing(void)
{
    if (ftr_check_lock()) {
        ftr_operations_end(NULL);
        ftr_windows_remove_all();
        ftr_check_unlock();
    }
}

bool ftr_check_has_all_neighbours(const struct ftr_mpi_comm *comm)
{
    const struct ftr_mpi_topology *topology = &comm->topology;
    for (int i = 0; topology->neighbours && i < topology->indegree + topology->outdegree; i++)
        if (topology->neighbours[i] == MPI_PROC_NULL)
            return false;
    return topology->neighbours;
}
