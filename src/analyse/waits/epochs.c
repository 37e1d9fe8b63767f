#include "analyse/waits/epochs.h"

#include "base/hash.h"
#include <stdlib.h>

enum {
    MAX_GROUP = 1 << 22
};

void ftr_epochs_see_event(struct ftr_epochs *epochs, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "handle"))
        return;
    struct ftr_value name = ftr_value_get(event->body, "name");
    if (name.tag == FTR_VALUE_WORD && strcmp(name.type->name, "group") == 0)
        free(ftr_intmap_put(&epochs->groups, name.word, ftr_item_copy(event)));
}

int *ftr_epochs_group(const struct ftr_epochs *epochs, uint64_t name, int *count)
{
    const struct ftr_item *event = ftr_intmap_get(&epochs->groups, name);
    int64_t size = event ? ftr_key_int(event->body, "size", 0) : 0;
    *count = 0;
    if (size <= 0 || size > MAX_GROUP)
        return NULL;
    int *ranks = ftr_alloc((size_t)size, sizeof(*ranks));
    *count = ftr_members_read(ftr_value_get(event->body, "members"), ranks, (int)size);
    return ranks;
}

uint64_t ftr_epochs_group_key(const struct ftr_epochs *epochs, uint64_t name)
{
    const struct ftr_item *event = ftr_intmap_get(&epochs->groups, name);
    if (!event)
        return 0;
    uint64_t key = 0;
    struct ftr_value runs = ftr_value_get(event->body, "members");
    for (uint64_t run[FTR_MAX_WORDS] = {0}; ftr_value_next_words(&runs, run);)
        key = ftr_hash(key, run, 3 * sizeof(run[0]));
    return key;
}

const struct ftr_window_epochs *ftr_epochs_on(const struct ftr_epochs *epochs,
                                              const struct ftr_comm *window)
{
    static const struct ftr_window_epochs none;
    const struct ftr_window_epochs *found = ftr_intmap_get(&epochs->windows, window->number);
    return found ? found : &none;
}

struct ftr_peer_epochs ftr_epochs_with(const struct ftr_epochs *epochs,
                                       const struct ftr_comm *window, int rank)
{
    const struct ftr_peer_epochs *found =
        ftr_intmap_get(&ftr_epochs_on(epochs, window)->peers, (uint64_t)rank);
    return found ? *found : (struct ftr_peer_epochs){.rank = rank};
}

int ftr_target_of(const struct ftr_comm_view *view, const struct ftr_shape *shape,
                  const struct ftr_item *call)
{
    uint64_t target = FTR_WORD(shape, call, target);
    return target < (uint64_t)view->comm->size ? view->comm->ranks[target] : FTR_NO_RANK;
}

enum ftr_window_lock ftr_window_lock_asked_by(const struct ftr_shape *shape,
                                              const struct ftr_item *call)
{
    bool exclusive = ftr_value_is(FTR_VALUE(shape, call, lock_type), "MPI_LOCK_EXCLUSIVE");
    return exclusive ? FTR_EXCLUSIVE : FTR_SHARED;
}

static struct ftr_peer_epochs *peer_of(struct ftr_window_epochs *window, int rank)
{
    struct ftr_peer_epochs *peer = ftr_intmap_obtain(&window->peers, (uint64_t)rank, sizeof(*peer));
    peer->rank = rank;
    return peer;
}

static void open_epoch(struct ftr_epochs *epochs, struct ftr_window_epochs *window,
                       const struct ftr_shape *shape, const struct ftr_item *call)
{
    int count, *ranks = ftr_epochs_group(epochs, FTR_WORD(shape, call, group), &count);
    for (int index = 0; index < count; index++) {
        struct ftr_peer_epochs *peer = peer_of(window, ranks[index]);
        ++*(shape->roles & FTR_ROLE(access_start) ? &peer->starts : &peer->posts);
    }
    window->unsure |= !ranks && (int64_t)FTR_WORD(shape, call, group) > 0;
    free(ranks);
}

static void synchronize(struct ftr_epochs *epochs, const struct ftr_comm_view *view,
                        const struct ftr_shape *shape, const struct ftr_item *call)
{
    struct ftr_window_epochs *window =
        ftr_intmap_obtain(&epochs->windows, view->comm->number, sizeof(*window));
    window->number = view->comm->number;
    bool locks = (shape->roles & FTR_ROLE(lock)) != 0;
    if (shape->roles & (FTR_ROLE(access_start) | FTR_ROLE(expose_post))) {
        open_epoch(epochs, window, shape, call);
    } else if (call->unfinished) {
        return;
    } else if (shape->roles & FTR_ROLE(access_complete)) {
        struct ftr_peer_epochs *peer;
        for (uint32_t at = 0; (peer = ftr_intmap_next(&window->peers, &at));)
            peer->completes = peer->starts;
    } else if (shape->roles & FTR_ROLE(all_targets)) {
        window->locked_all = locks;
    } else {
        peer_of(window, ftr_target_of(view, shape, call))->lock =
            locks ? ftr_window_lock_asked_by(shape, call) : FTR_UNLOCKED;
    }
}

static void free_window(void *window)
{
    if (window)
        ftr_intmap_clear(&((struct ftr_window_epochs *)window)->peers, free);
    free(window);
}

void ftr_epochs_see_call(struct ftr_epochs *epochs, struct ftr_task *task,
                         const struct ftr_item *call)
{
    const uint64_t followed = FTR_ROLE(access_start) | FTR_ROLE(access_complete) |
                              FTR_ROLE(expose_post) | FTR_ROLE(lock) | FTR_ROLE(unlock);
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (FTR_LIKELY(!(shape->roles & (followed | FTR_ROLE(free)))) ||
        (!call->unfinished && FTR_WORD(shape, call, error)))
        return;
    if (shape->roles & followed) {
        const struct ftr_comm_view *view = ftr_view_of(task, shape, call);
        if (view)
            synchronize(epochs, view, shape, call);
        return;
    }
    struct ftr_value freed = FTR_VALUE(shape, call, freed);
    if (freed.tag != FTR_VALUE_WORD || call->unfinished)
        return;
    const struct ftr_comm_view *view = ftr_view_of_handle(task, freed);
    if (view)
        free_window(ftr_intmap_take(&epochs->windows, view->comm->number));
    else if (strcmp(freed.type->name, "group") == 0)
        free(ftr_intmap_take(&epochs->groups, freed.word));
}

void ftr_epochs_free(struct ftr_epochs *epochs)
{
    ftr_intmap_clear(&epochs->groups, free);
    ftr_intmap_clear(&epochs->windows, free_window);
}
