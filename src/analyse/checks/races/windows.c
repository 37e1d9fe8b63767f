#include "analyse/checks/races/windows.h"

/* What one origin has open on one target. */
struct target {
    int member;
    enum ftr_held_lock lock;
    bool started;
    struct ftr_window_accesses pending[2]; /* those that fetch are the second */
};

struct ftr_window *ftr_window_new(const struct ftr_comm *comm)
{
    struct ftr_window *window =
        ftr_alloc(1, sizeof(*window) + (size_t)comm->size * sizeof(*window->parts));
    window->size = comm->size;
    for (int member = 0; member < comm->size; member++)
        window->parts[member].history = (struct ftr_history){.window = comm, .member = member};
    return window;
}

static void free_target(void *pointer)
{
    struct target *target = pointer;
    ftr_window_accesses_free(&target->pending[0]);
    ftr_window_accesses_free(&target->pending[1]);
    free(target);
}

void ftr_window_free(void *pointer)
{
    struct ftr_window *window = pointer;
    if (!window)
        return;
    for (int member = 0; member < window->size; member++) {
        ftr_history_clear(&window->parts[member].history);
        ftr_exposures_give_up(&window->parts[member].exposures);
        ftr_intmap_clear(&window->parts[member].targets, free_target);
    }
    ftr_intmap_clear(&window->members, NULL);
    free(window);
}

static struct target *target_of(const struct ftr_window_call *call, int member)
{
    struct target *target = ftr_intmap_get(&call->own->targets, (uint64_t)member);
    if (!target) {
        target = ftr_intmap_obtain(&call->own->targets, (uint64_t)member, sizeof(*target));
        target->member = member;
        TAILQ_INIT(&target->pending[0]);
        TAILQ_INIT(&target->pending[1]);
    }
    return target;
}

static void end(const struct ftr_window_call *call, struct ftr_window_access *access,
                struct ftr_mark *mark)
{
    if (!mark->time)
        *mark = ftr_order_mark(call->races->diagnosis->order, call->task, call->info.entry);
    access->end = *mark;
    access->ended_by = call->info.id;
}

/* A loop over the elements of an array makes one access. */
static bool continues(const struct ftr_window_access *last, const struct ftr_window_access *access)
{
    const struct ftr_datatype *type = access->region.type;
    return last && last->call.site == access->call.site && last->region.type == type &&
           last->reduction == access->reduction && type->contiguous && type->extent == type->size &&
           last->region.address + (uint64_t)last->region.bytes == access->region.address &&
           last->region.bytes < INT64_MAX - access->region.bytes &&
           !(ftr_shape_of((struct ftr_task *)access->start.task, access->call.function)->roles &
             FTR_ROLE(nonblocking));
}

void ftr_window_access(const struct ftr_window_call *call, int member,
                       struct ftr_window_access *access)
{
    struct ftr_window_part *own = call->own;
    struct target *target = ftr_intmap_get(&own->targets, (uint64_t)member);
    access->start = ftr_order_now(call->races->diagnosis->order, call->task, call->info.entry);
    access->lock = own->locked_all ? FTR_HOLDS_SHARED : target ? target->lock : FTR_HOLDS_NO_LOCK;
    access->fences = own->fences;
    if (access->mode == FTR_BY_OWNER) {
        access->exposure = own->exposures.is_open ? own->exposures.count : 0;
        end(call, access, &(struct ftr_mark){0});
        ftr_history_add(call->races, &own->history, access);
        return;
    }
    struct ftr_window_access *last =
        target ? TAILQ_LAST(&target->pending[access->fetches], ftr_window_accesses) : NULL;
    if (continues(last, access)) {
        /* The start of the last element is the one that knows most. */
        access->region.address = last->region.address;
        access->region.bytes += last->region.bytes;
        access->buffer = last->buffer;
        TAILQ_REMOVE(&target->pending[access->fetches], last, link);
        ftr_window_access_free(last);
        own->pending--;
    } else if (own->pending >= call->races->limit) {
        ftr_window_access_free(access);
        return;
    }
    target = target_of(call, member);
    TAILQ_INSERT_TAIL(&target->pending[access->fetches], access, link);
    own->pending++;
}

static void flush_list(const struct ftr_window_call *call, struct target *target, bool fetches,
                       uint64_t id, struct ftr_mark *mark)
{
    struct ftr_window_accesses *list = &target->pending[fetches];
    for (struct ftr_window_access *access = TAILQ_FIRST(list), *next; access; access = next) {
        next = TAILQ_NEXT(access, link);
        if (id && access->call.id != id)
            continue;
        TAILQ_REMOVE(list, access, link);
        call->own->pending--;
        end(call, access, mark);
        if (access->mode == FTR_BY_START) /* its epoch was never completed */
            ftr_window_access_free(access);
        else
            ftr_history_add(call->races, &call->window->parts[target->member].history, access);
        if (id)
            break;
    }
}

/* Returns whether the target still has anything open. */
static bool flush_target(const struct ftr_window_call *call, struct target *target, bool local,
                         uint64_t id, struct ftr_mark *mark)
{
    if (!local)
        flush_list(call, target, false, id, mark);
    flush_list(call, target, true, id, mark);
    return target->lock || target->started || !TAILQ_EMPTY(&target->pending[0]) ||
           !TAILQ_EMPTY(&target->pending[1]);
}

void ftr_window_flush(const struct ftr_window_call *call, int member, bool local, uint64_t id)
{
    struct ftr_intmap *targets = &call->own->targets;
    struct ftr_mark mark = {0};
    struct target *target;
    if (member != FTR_ALL_TARGETS) {
        target = ftr_intmap_get(targets, (uint64_t)member);
        if (target && !flush_target(call, target, local, id, &mark))
            free(ftr_intmap_take(targets, (uint64_t)member));
        return;
    }
    bool is_open = false;
    for (uint32_t at = 0; (target = ftr_intmap_next(targets, &at));)
        is_open |= flush_target(call, target, local, id, &mark);
    if (!is_open)
        ftr_intmap_clear(targets, free);
}

void ftr_window_lock(const struct ftr_window_call *call, int member, enum ftr_held_lock lock)
{
    if (member == FTR_ALL_TARGETS)
        call->own->locked_all = lock != FTR_HOLDS_NO_LOCK;
    else
        target_of(call, member)->lock = lock;
}

void ftr_window_unlock(const struct ftr_window_call *call, int member)
{
    ftr_window_lock(call, member, FTR_HOLDS_NO_LOCK);
    ftr_window_flush(call, member, false, 0);
}

void ftr_window_fence(const struct ftr_window_call *call)
{
    ftr_window_flush(call, FTR_ALL_TARGETS, false, 0);
    call->own->fences++;
}

void ftr_window_post(const struct ftr_window_call *call, const int *ranks, int count)
{
    struct ftr_exposures *exposures = &call->own->exposures;
    exposures->count++;
    exposures->is_open = true;
    if (!ranks || call->own->history.window->worlds)
        ftr_exposures_give_up(exposures);
    for (int index = 0; ranks && index < count; index++)
        ftr_exposures_post(call->races, exposures, &call->own->history, ranks[index]);
}

void ftr_window_start(const struct ftr_window_call *call, const int *ranks, int count)
{
    struct ftr_window *window = call->window;
    const struct ftr_comm *comm = call->own->history.window;
    for (int member = window->members.count ? window->size : 0; member < window->size; member++)
        ftr_intmap_put(&window->members, (uint64_t)comm->ranks[member], &window->parts[member]);
    for (int member = 0; !ranks && member < window->size; member++)
        ftr_exposures_give_up(&window->parts[member].exposures);
    for (int index = 0; ranks && index < count; index++) {
        const struct ftr_window_part *part =
            ftr_intmap_get(&window->members, (uint64_t)ranks[index]);
        if (part)
            target_of(call, part->history.member)->started = true;
    }
}

void ftr_window_complete(const struct ftr_window_call *call)
{
    struct ftr_mark mark = {0};
    struct target *target;
    for (uint32_t at = 0; (target = ftr_intmap_next(&call->own->targets, &at));) {
        struct ftr_window_part *part = &call->window->parts[target->member];
        struct ftr_window_access *access;
        TAILQ_CONCAT(&target->pending[0], &target->pending[1], link);
        TAILQ_FOREACH (access, &target->pending[0], link)
            end(call, access, &mark);
        if (target->started)
            ftr_exposures_complete(call->races, &part->exposures, &part->history, call->task->rank,
                                   &target->pending[0]);
    }
    ftr_intmap_clear(&call->own->targets, free_target);
    call->own->pending = 0;
}
