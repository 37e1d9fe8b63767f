/* rma-race: conflicting accesses to a window with no order between them. This file reads the calls
 * and events; history.c finds and reports the races. */
#include "analyse/checks/races/windows.h"
#include "analyse/findings/backtrace.h"
#include "analyse/waits/epochs.h"

enum {
    LEAST_LIMIT = 32,
    GREATEST_LIMIT = 4096,
    LIMIT_OF_ALL = 1 << 17,
};

struct origin {
    struct ftr_epochs groups;   /* only its groups are followed */
    struct ftr_intmap requests; /* by the `id` of their call */
    struct ftr_intmap relaxing; /* info objects that give up the order of accumulates, by name */
};

/* Where a fetching call with a request has its access. */
struct request {
    uint64_t window; /* its number */
    int member, target;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_rma_races races;
    struct ftr_intmap windows; /* by number */
    struct ftr_intmap events;  /* of loads and stores, by task and backtrace */
    struct origin *origins;    /* by task */
};

static void begin(void *self)
{
    struct state *state = self;
    size_t share = LIMIT_OF_ALL / (ftr_task_count(state->diagnosis) + 1);
    state->races.diagnosis = state->diagnosis;
    state->races.limit = share < LEAST_LIMIT      ? LEAST_LIMIT
                         : share > GREATEST_LIMIT ? GREATEST_LIMIT
                                                  : share;
    state->origins = ftr_per_task(state->diagnosis, sizeof(*state->origins));
}

/* It has no `window` if that is unknown. */
static struct ftr_window_call call_on(struct state *state, const struct ftr_comm_view *view,
                                      struct ftr_task *task, struct ftr_call_info info)
{
    struct ftr_window *window = view ? ftr_intmap_get(&state->windows, view->comm->number) : NULL;
    return (struct ftr_window_call){&state->races, window,
                                    window ? &window->parts[view->member] : NULL, task, info};
}

static void see_handle(struct state *state, struct ftr_task *task, const struct ftr_item *event)
{
    struct origin *origin = &state->origins[task->index];
    ftr_epochs_see_event(&origin->groups, event);
    char *order =
        ftr_value_text(ftr_value_get(ftr_value_get(event->body, "entries"), "accumulate_ordering"));
    if (order && !strstr(order, "waw"))
        ftr_intmap_put(&origin->relaxing, ftr_key_word(event->body, "name"), origin);
    else if (ftr_value_get(event->body, "entries").tag != FTR_VALUE_NULL)
        ftr_intmap_take(&origin->relaxing, ftr_key_word(event->body, "name"));
    free(order);

    int64_t unit = ftr_key_int(event->body, "disp_unit", 0);
    const struct ftr_comm_view *view =
        unit > 0 ? ftr_view_of_handle(task, ftr_value_get(event->body, "name")) : NULL;
    if (!view || event->restated)
        return;
    struct ftr_window *window = ftr_intmap_get(&state->windows, view->comm->number);
    if (!window) {
        window = ftr_window_new(view->comm);
        ftr_intmap_put(&state->windows, view->comm->number, window);
    }
    window->parts[view->member].unit = unit;
    window->parts[view->member].history.is_dynamic =
        ftr_value_is(ftr_value_get(event->body, "flavor"), "dynamic");
}

static const struct ftr_item *keep_event(struct state *state, const struct ftr_task *task,
                                         const struct ftr_item *event)
{
    uint64_t key = ftr_mix(task->index, ftr_backtrace_key(event));
    if (!ftr_intmap_get(&state->events, key))
        ftr_intmap_put(&state->events, key, ftr_item_copy(event));
    return ftr_intmap_get(&state->events, key);
}

/* A load or a store that a watchpoint saw. */
static void see_own_access(struct state *state, struct ftr_task *task, const struct ftr_item *event)
{
    static const struct ftr_datatype byte = {
        .size = 1, .extent = 1, .true_extent = 1, .contiguous = true};
    const struct ftr_comm_view *view = ftr_view_of_handle(task, ftr_value_get(event->body, "win"));
    const struct ftr_call_info info = {.entry = event->t, .exit = event->t};
    struct ftr_window_call call = call_on(state, view, task, info);
    int64_t offset = ftr_key_int(event->body, "offset", -1);
    int64_t bytes = ftr_key_int(event->body, "bytes", 1);
    if (!call.window || offset < 0 || bytes <= 0)
        return;
    struct ftr_window_access *access = ftr_alloc(1, sizeof(*access));
    *access = (struct ftr_window_access){
        .region = {(uint64_t)offset, bytes, &byte},
        .effect =
            ftr_value_is(ftr_value_get(event->body, "access"), "store") ? FTR_WRITES : FTR_READS,
        .mode = FTR_BY_OWNER,
        .call = info,
        .event = keep_event(state, task, event),
    };
    ftr_window_access(&call, view->member, access);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "handle"))
        see_handle(self, task, event);
    else if (ftr_item_is_event(event, "access"))
        see_own_access(self, task, event);
}

static enum ftr_effect effect_of(const struct ftr_shape *shape, const struct ftr_item *call)
{
    if (!(shape->roles & FTR_ROLE(accumulate)))
        return shape->roles & FTR_ROLE(get) ? FTR_READS : FTR_WRITES;
    return ftr_value_is(FTR_VALUE(shape, call, op), "MPI_NO_OP") ? FTR_READS_ATOMICALLY
                                                                 : FTR_UPDATES_ATOMICALLY;
}

/* FTR_BY_OWNER if no epoch covers the call. */
static enum ftr_access_mode mode_of(const struct ftr_shape *shape, const struct ftr_item *call)
{
    static const enum ftr_access_mode by_epoch[] = {FTR_BY_OWNER, FTR_BY_FENCE, FTR_BY_START,
                                                    FTR_BY_LOCK, FTR_BY_LOCK};
    uint64_t epoch = FTR_WORD(shape, call, epoch);
    return epoch < FTR_COUNT(by_epoch) ? by_epoch[epoch] : FTR_BY_OWNER;
}

static void see_transfer(struct state *state, const struct ftr_window_call *on, int target,
                         const struct ftr_shape *shape, const struct ftr_item *call)
{
    struct ftr_task *task = on->task;
    struct origin *origin = &state->origins[task->index];
    struct ftr_window_access access = {.effect = effect_of(shape, call),
                                       .mode = mode_of(shape, call),
                                       .fetches = (shape->roles & FTR_ROLE(get)) != 0,
                                       .keeps_order = !on->own->relaxes_order,
                                       .reduction = FTR_WORD(shape, call, op),
                                       .buffer = FTR_WORD(shape, call, send_buffer),
                                       .call = on->info};
    int64_t unit = on->window->parts[target].unit;
    struct ftr_payload there = ftr_payload_of(
        shape->fields[FTR_USE_target_count] ? (int64_t)FTR_WORD(shape, call, target_count) : 1,
        ftr_datatype_of(task, FTR_WORD(shape, call, target_type)));
    there.address = FTR_WORD(shape, call, target_disp) * (uint64_t)unit;
    /* As with a message, what is sent need not fill its room. */
    int64_t sent = ftr_side_of(task, shape, call, FTR_USE_send_buffer).bytes;
    if (ftr_effect_writes(access.effect) && sent < there.bytes)
        there.bytes = sent;
    if (!unit || access.mode == FTR_BY_OWNER || !ftr_region_of(&there, &access.region))
        return;
    ftr_window_access(on, target, ftr_copy(&access, sizeof(access)));
    if (access.fetches && (shape->roles & FTR_ROLE(nonblocking))) {
        const struct ftr_history *own = &on->own->history;
        struct request request = {own->window->number, own->member, target};
        free(ftr_intmap_put(&origin->requests, call->id, ftr_copy(&request, sizeof(request))));
    }
}

static void see_group(struct state *state, const struct ftr_window_call *on,
                      const struct ftr_shape *shape, const struct ftr_item *call)
{
    uint64_t name = FTR_WORD(shape, call, group);
    int count, *ranks = ftr_epochs_group(&state->origins[on->task->index].groups, name, &count);
    bool is_empty = ftr_value_is(FTR_VALUE(shape, call, group), "MPI_GROUP_EMPTY");
    (shape->roles & FTR_ROLE(expose_post) ? ftr_window_post
                                          : ftr_window_start)(on, is_empty ? &count : ranks, count);
    free(ranks);
}

static void see_sync(struct state *state, const struct ftr_window_call *on, int target,
                     const struct ftr_shape *shape, const struct ftr_item *call)
{
    uint64_t roles = shape->roles;
    if (roles & FTR_ROLE(flush))
        ftr_window_flush(on, target, (roles & FTR_ROLE(origin_only)) != 0, 0);
    else if (roles & FTR_ROLE(lock))
        ftr_window_lock(on, target,
                        ftr_window_lock_asked_by(shape, call) == FTR_EXCLUSIVE ? FTR_HOLDS_EXCLUSIVE
                                                                               : FTR_HOLDS_SHARED);
    else if (roles & FTR_ROLE(unlock))
        ftr_window_unlock(on, target);
    else if (roles & FTR_ROLE(fence))
        ftr_window_fence(on);
    else if (roles & (FTR_ROLE(expose_post) | FTR_ROLE(access_start)))
        see_group(state, on, shape, call);
    else if (roles & FTR_ROLE(access_complete))
        ftr_window_complete(on);
    else if (roles & FTR_ROLE(expose_wait))
        on->own->exposures.is_open = false;
}

static void see_constructor(struct state *state, struct ftr_task *task,
                            const struct ftr_shape *shape, const struct ftr_item *call)
{
    const struct ftr_intmap *relaxing = &state->origins[task->index].relaxing;
    if (!relaxing->count ||
        !ftr_intmap_get(relaxing, ftr_item_word(call, ftr_field_named(call->function, "info"))))
        return;
    struct ftr_window_call on =
        call_on(state, ftr_view_of_handle(task, FTR_VALUE(shape, call, made)), task,
                ftr_call_info_of(call));
    if (on.window)
        on.own->relaxes_order = true;
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (shape->roles & FTR_ROLE(free)) {
        ftr_epochs_see_call(&state->origins[task->index].groups, task, call);
        return;
    }
    if (shape->roles & FTR_ROLE(constructor)) {
        see_constructor(state, task, shape, call);
        return;
    }
    struct ftr_window_call on =
        call_on(state, ftr_view_of(task, shape, call), task, ftr_call_info_of(call));
    uint64_t target = FTR_WORD(shape, call, target);
    bool has_target = shape->fields[FTR_USE_target] != NULL;
    if (!on.window || call->fruitless || !ftr_was_accepted(shape, call) ||
        !ftr_has_whole_trace(task) || (has_target && target >= (uint64_t)on.window->size))
        return;
    if (!(shape->roles & FTR_ROLE(rma)))
        see_sync(state, &on, has_target ? (int)target : FTR_ALL_TARGETS, shape, call);
    else if (has_target)
        see_transfer(state, &on, (int)target, shape, call);
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct state *state = self;
    if (FTR_LIKELY(op->kind != FTR_OP_OTHER))
        return;
    struct request *request =
        ftr_intmap_take(&state->origins[op->task->index].requests, op->start.id);
    struct ftr_window *window = request ? ftr_intmap_get(&state->windows, request->window) : NULL;
    if (window && !op->freed) {
        const struct ftr_window_call on = {&state->races, window, &window->parts[request->member],
                                           op->task, op->finish};
        ftr_window_flush(&on, request->target, true, op->start.id);
    }
    free(request);
}

/* Nothing races across a fence. The other collective on a window sets its hints anew. */
static void see_gathered(void *self, struct ftr_collective *collective)
{
    struct state *state = self;
    const struct ftr_op *op = collective->ops[0];
    struct ftr_window *window = ftr_intmap_get(&state->windows, collective->comm->number);
    if (!window || !op)
        return;
    if (op->roles & FTR_ROLE(free)) {
        ftr_window_free(ftr_intmap_take(&state->windows, collective->comm->number));
        return;
    }
    for (int member = 0; member < window->size; member++)
        if (op->roles & FTR_ROLE(fence))
            ftr_history_clear(&window->parts[member].history);
        else
            window->parts[member].relaxes_order = false;
}

static void conclude(void *self)
{
    ftr_rma_races_report(&((struct state *)self)->races);
}

static void release(void *self)
{
    struct state *state = self;
    ftr_rma_races_free(&state->races);
    ftr_intmap_clear(&state->windows, ftr_window_free);
    ftr_intmap_clear(&state->events, free);
    FTR_EACH_TASK (task, state->diagnosis) {
        ftr_epochs_free(&state->origins[task->index].groups);
        ftr_intmap_clear(&state->origins[task->index].requests, free);
        ftr_intmap_clear(&state->origins[task->index].relaxing, NULL);
    }
}

const struct ftr_check ftr_check_rma_race = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .entered = see_call,
              .entered_roles =
                  FTR_ROLE(rma) | FTR_ROLE(rma_sync) | FTR_ROLE(constructor) | FTR_ROLE(free),
              .completed = see_completion,
              .gathered = see_gathered},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};
