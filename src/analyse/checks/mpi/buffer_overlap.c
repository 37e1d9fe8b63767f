/* buffer-overlap: operations under way at once on the same memory, of which one writes. Programs
 * often post a receive with more room than they own, so a receive counts for the bytes that it got,
 * and a pair is judged when its receives have completed. */
#include "analyse/checks/mpi/common/pending_buffers.h"

struct process {
    struct ftr_buffer_set set;
    struct ftr_intmap by_op; /* lists of pending buffers, by the address of their operation */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct process *processes; /* by task */
    struct ftr_pending_buffer *spare;
    struct ftr_overlap_cache cache;
};

static void begin(void *self)
{
    struct state *state = self;
    state->processes = ftr_per_task(state->diagnosis, sizeof(*state->processes));
}

static void forget(struct process *process)
{
    ftr_intmap_clear(&process->by_op, ftr_pending_buffers_free);
    process->set = (struct ftr_buffer_set){0};
}

static bool is_exchange(const struct ftr_op *op)
{
    return (op->roles & FTR_ROLE(send)) && (op->roles & FTR_ROLE(receive));
}

static bool is_replaced(const struct ftr_op *send)
{
    const struct ftr_shape *shape = ftr_shape_of(send->task, send->maker);
    return shape->fields[FTR_USE_send_buffer] == shape->fields[FTR_USE_recv_buffer];
}

/* Sides with an array of counts have no `count`, and so are left out. */
static size_t accesses_of(const struct ftr_op *op, struct ftr_access accesses[2])
{
    size_t count = 0;
    if ((op->roles & FTR_ROLE(neighbour)) ||
        (op->kind == FTR_OP_SEND && is_exchange(op) && is_replaced(op)))
        return 0;
    if (ftr_region_of(&op->data, &accesses[count].region))
        accesses[count++].writes = op->kind == FTR_OP_RECEIVE;
    if (op->kind == FTR_OP_COLLECTIVE && ftr_region_of(&op->room, &accesses[count].region))
        accesses[count++].writes = true;
    for (size_t index = 0; index < count; index++) {
        accesses[index].start = op->start;
        accesses[index].maker = op->maker;
        accesses[index].made_at = op->made_at;
    }
    return count;
}

static void see_start(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct state *state = self;
    struct process *process = &state->processes[op->task->index];
    if ((op->blocking && !is_exchange(op)) || ftr_task_is_partial(op->task))
        return;
    struct ftr_access accesses[2];
    struct ftr_pending_buffer *first = NULL;
    for (size_t index = accesses_of(op, accesses); index--;) {
        struct ftr_pending_buffer *pending =
            state->spare ? state->spare : ftr_alloc(1, sizeof(*pending));
        state->spare = pending->next;
        pending->access = accesses[index];
        pending->may_fall_short = op->kind == FTR_OP_RECEIVE;
        pending->conflict.maker = NULL;
        pending->next = first;
        first = pending;
        ftr_buffer_set_add(&process->set, pending);
    }
    if (first)
        ftr_intmap_put(&process->by_op, (uintptr_t)op, first);
}

/* True if the send may have been completed earlier than the trace says. That happens only to
 * requests that are complete from the start and share one value, which a receive's never is. */
static bool may_have_ended(struct ftr_task *task, const struct ftr_access *access)
{
    return !access->writes && ftr_may_be_mixed_up(task, &access->start) &&
           ftr_shape_of(task, access->maker)->roles & FTR_ROLE(nonblocking);
}

static void compare(struct state *state, struct ftr_task *task, const struct ftr_access *one,
                    const struct ftr_access *two)
{
    uint64_t address;
    if (!ftr_overlaps(&state->cache, &one->region, &two->region, &address) ||
        may_have_ended(task, one) || may_have_ended(task, two))
        return;
    /* Tests and benchmarks use one scratch buffer for everything, and mean to. */
    bool is_scratch = ftr_region_bounds(&one->region).low == ftr_region_bounds(&two->region).low;
    struct ftr_finding *finding = ftr_report_overlap(
        state->diagnosis, is_scratch ? FTR_WARNING : FTR_ERROR, task, one, two, address);
    if (finding && is_scratch)
        ftr_finding_line(
            finding, "the standard forbids that; it is harmless only if the data is never used");
}

static void compare_with_pending(struct state *state, struct ftr_task *task,
                                 const struct ftr_access *access)
{
    struct ftr_pending_buffer *near[FTR_MAX_CONFLICTS];
    size_t count = ftr_buffer_set_find(&state->processes[task->index].set, access, near);
    for (size_t index = 0; index < count; index++) {
        struct ftr_pending_buffer *pending = near[index];
        uint64_t from;
        if (!pending->may_fall_short) {
            compare(state, task, access, &pending->access);
        } else if (ftr_overlaps(&state->cache, &access->region, &pending->access.region, &from) &&
                   (!pending->conflict.maker || from < pending->conflict_from)) {
            pending->conflict = *access;
            pending->conflict_from = from;
        }
    }
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct state *state = self;
    struct process *process = &state->processes[op->task->index];
    if (!process->by_op.count && op->kind != FTR_OP_COLLECTIVE)
        return;
    const struct ftr_access *conflict = NULL;
    for (struct ftr_pending_buffer *pending = ftr_intmap_take(&process->by_op, (uintptr_t)op),
                                   *next;
         pending; pending = next) {
        next = pending->next;
        ftr_buffer_set_remove(&process->set, pending);
        conflict = pending->conflict.maker ? &pending->conflict : NULL;
        pending->next = state->spare;
        state->spare = pending;
    }
    if (op->cancelled || ftr_task_is_partial(op->task))
        return;

    struct ftr_access accesses[2];
    size_t count = accesses_of(op, accesses);
    if (count && op->kind == FTR_OP_RECEIVE) {
        if (op->received <= 0)
            return;
        if (op->received < accesses[0].region.bytes)
            accesses[0].region.bytes = op->received;
    }
    if (count && conflict)
        compare(state, op->task, conflict, &accesses[0]);
    if (count == 2)
        compare(state, op->task, &accesses[0], &accesses[1]);
    for (size_t index = 0; index < count; index++)
        compare_with_pending(state, op->task, &accesses[index]);
}

/* Operations may end unseen in a gap, or once the recorder stops tracking their requests. A
 * checkpoint starts those again that are still active. */
static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "untracked") ||
        (task->has_gap &&
         (ftr_item_is_event(event, "dropped") || ftr_item_is_event(event, "checkpoint"))))
        forget(&((struct state *)self)->processes[task->index]);
}

/* MPI_Request_get_status takes a request by value. Requests that are complete at once can share a
 * value, so the trace may name the wrong one, and show a buffer as pending that is free again. */
static void see_peek(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    if (!call->fruitless)
        forget(&((struct state *)self)->processes[task->index]);
}

static void release(void *self)
{
    struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis)
        forget(&state->processes[task->index]);
    ftr_pending_buffers_free(state->spare);
}

const struct ftr_check ftr_check_buffer_overlap = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .entered = see_peek,
              .entered_roles = FTR_ROLE(peek),
              .started = see_start,
              .completed = see_completion},
    .begin = begin,
    .release = release,
};
