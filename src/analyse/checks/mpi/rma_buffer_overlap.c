/* buffer-overlap: one-sided calls whose own buffers overlap, with nothing between them that could
 * have completed the first. Benchmarks do this on purpose, so it is a warning. */
#include "analyse/checks/mpi/common/pending_buffers.h"

#define COMPLETING (FTR_ROLE(rma_sync) | FTR_ROLE(wait) | FTR_ROLE(test) | FTR_ROLE(free))

enum {
    MAX_WATCHED = 256 /* buffers of one process between two synchronizations */
};

struct origin {
    struct ftr_buffer_set set;
    struct ftr_pending_buffer *first;
    size_t count;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap origins; /* by task; only those with calls under way */
    struct ftr_overlap_cache cache;
};

static void forget(void *pointer)
{
    struct origin *origin = pointer;
    ftr_pending_buffers_free(origin ? origin->first : NULL);
    free(origin);
}

static void see_buffer(struct state *state, struct ftr_task *task, const struct ftr_shape *shape,
                       const struct ftr_item *call, enum ftr_use buffer)
{
    struct ftr_payload payload = ftr_side_of(task, shape, call, buffer);
    struct ftr_access access = {.writes = buffer == FTR_USE_recv_buffer,
                                .start = ftr_call_info_of(call),
                                .maker = call->function,
                                .made_at = call->site};
    if (!ftr_region_of(&payload, &access.region))
        return;
    struct origin *origin = ftr_intmap_obtain(&state->origins, task->index, sizeof(*origin));
    struct ftr_pending_buffer *near[FTR_MAX_CONFLICTS];
    uint64_t address;
    for (size_t index = ftr_buffer_set_find(&origin->set, &access, near); index--;) {
        const struct ftr_access *other = &near[index]->access;
        if (ftr_overlaps(&state->cache, &other->region, &access.region, &address)) {
            ftr_report_overlap(state->diagnosis, FTR_WARNING, task, other, &access, address);
            return;
        }
    }
    if (origin->count++ >= MAX_WATCHED)
        return;
    struct ftr_pending_buffer *pending = ftr_alloc(1, sizeof(*pending));
    *pending = (struct ftr_pending_buffer){.access = access, .next = origin->first};
    origin->first = pending;
    ftr_buffer_set_add(&origin->set, pending);
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (!(shape->roles & FTR_ROLE(rma))) {
        forget(ftr_intmap_take(&state->origins, task->index));
    } else if (ftr_has_whole_trace(task) && ftr_was_accepted(shape, call) &&
               FTR_WORD(shape, call, target) != shape->proc_null) {
        see_buffer(state, task, shape, call, FTR_USE_send_buffer);
        see_buffer(state, task, shape, call, FTR_USE_recv_buffer);
    }
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->origins, forget);
}

const struct ftr_check ftr_check_rma_buffer_overlap = {
    .size = sizeof(struct state),
    .watch = {.entered = see_call, .entered_roles = FTR_ROLE(rma) | COMPLETING},
    .release = release};
