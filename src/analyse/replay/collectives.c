/* Gathers the parts of each collective by their number on the communicator. */
#include "analyse/replay/engine.h"

#include "base/hash.h"

void ftr_instance_free(struct instance *instance)
{
    LIST_REMOVE(instance, link);
    free(instance);
}

static void settle(struct instance *instance)
{
    struct ftr_collective *public = &instance->public;
    struct ftr_replay *replay = COMM(public->comm)->replay;
    if (!instance->gathered || instance->undone || replay->ending)
        return;
    FTR_TELL(replay, collective_settled, public);
    for (int member = 0, size = public->comm->size; member < size; member++)
        if (public->ops[member])
            ftr_op_free(OP(public->ops[member]));
    ftr_instance_free(instance);
}

static bool is_past(const struct instance *instance, const struct seat *seat)
{
    return !instance->is_start && seat->sequence >= instance->public.number;
}

static bool may_still_join(const struct instance *instance, const struct seat *seat)
{
    const struct player *player = seat->player;
    if (!player || player->public.exhausted || player->in_gap)
        return false;
    return instance->is_start ? !player->public.has_gap && !player->public.filtered
                              : !seat->left && !is_past(instance, seat);
}

static void advance(struct instance *instance)
{
    struct ftr_collective *public = &instance->public;
    struct comm *comm = COMM(public->comm);
    for (; instance->awaited < comm->public.size; instance->awaited++)
        if (!public->ops[instance->awaited] &&
            may_still_join(instance, &comm->seats[instance->awaited]))
            return;

    instance->gathered = true;
    ftr_intmap_take(&comm->instances, instance->key);
    FTR_TELL(comm->replay, gathered, public);
    for (int member = 0; member < comm->public.size; member++) {
        struct ftr_op *op = public->ops[member];
        if (op && PLAYER(op->task)->blocked_on == OP(op))
            ftr_wake(PLAYER(op->task));
    }
    settle(instance);
}

void ftr_collectives_review(struct comm *comm)
{
    size_t count = comm->instances.count;
    if (!count)
        return;
    struct instance **open = ftr_alloc(count, sizeof(struct instance *));
    for (uint32_t at = 0, index = 0; index < count; index++)
        open[index] = ftr_intmap_next(&comm->instances, &at);
    for (size_t index = 0; index < count; index++)
        advance(open[index]);
    free(open);
}

void ftr_collectives_skip(const struct ftr_view *view, uint64_t sequence)
{
    struct seat *seat = &COMM(view->comm)->seats[view->member];
    if (sequence > seat->sequence)
        seat->sequence = sequence;
    seat->gaps = seat->player->gaps;
    /* It was passed over during its gap, but may yet join. */
    struct instance *instance;
    for (uint32_t at = 0; (instance = ftr_intmap_next(&COMM(view->comm)->instances, &at));)
        if (instance->awaited > view->member && may_still_join(instance, seat))
            instance->awaited = view->member;
    ftr_collectives_review(COMM(view->comm));
}

void ftr_collective_join(struct op *op)
{
    struct comm *comm = COMM(op->public.comm);
    int member = op->public.member;
    /* Starts of a persistent collective are told apart by their count. */
    uint64_t key = op->serial ? ftr_mix(op->sequence, op->serial) : op->sequence;
    struct instance *instance = ftr_intmap_get(&comm->instances, key);
    if (!instance || instance->public.ops[member]) {
        bool shared = !instance;
        size_t ops = (size_t)comm->public.size * sizeof(struct ftr_op *);
        instance = ftr_alloc(1, sizeof(*instance) + ops);
        instance->public = (struct ftr_collective){
            .comm = &comm->public,
            .number = op->sequence,
            .ops = (struct ftr_op **)(instance + 1),
        };
        instance->is_start = op->serial != 0;
        LIST_INSERT_HEAD(&comm->replay->instances, instance, link);
        if (shared) {
            instance->key = key;
            ftr_intmap_put(&comm->instances, key, instance);
        } else { /* a damaged trace gave the number twice */
            instance->awaited = comm->public.size;
        }
    }
    instance->public.ops[member] = &op->public;
    instance->public.joined++;
    instance->undone++;
    op->public.collective = &instance->public;

    struct seat *seat = &comm->seats[member];
    bool jumped = op->sequence > seat->sequence + 1;
    if (op->sequence > seat->sequence)
        seat->sequence = op->sequence;
    if (!op->straddles && !op->serial)
        seat->gaps = seat->player->gaps;
    advance(instance);
    if (jumped)
        ftr_collectives_review(comm);
}

void ftr_collective_leave(struct op *op)
{
    struct instance *instance = INSTANCE(op->public.collective);
    instance->undone--;
    settle(instance);
}

bool ftr_collective_lacks(const struct ftr_collective *collective, int member)
{
    const struct instance *instance = (const struct instance *)collective;
    const struct seat *seat = &COMM(collective->comm)->seats[member];
    const struct player *player = seat->player;
    /* One that was passed over during its gap may come late. */
    if (player && player->public.has_gap && !player->public.exhausted && !seat->left)
        return false;
    return !collective->ops[member] && player && !player->public.filtered && !player->in_gap &&
           !is_past(instance, seat) && !(player->public.has_gap && instance->is_start) &&
           seat->gaps == player->gaps && (seat->taken || !player->has_unknown_comm);
}

bool ftr_collective_needs(const struct ftr_op *op, int member)
{
    const uint64_t from_all =
        FTR_ROLE(allreduce) | FTR_ROLE(allgather) | FTR_ROLE(alltoall) | FTR_ROLE(reduce_scatter);
    struct ftr_view view = ftr_view_from(op->comm, op->member);
    if (member < view.first_peer || member >= view.first_peer + view.peer_count ||
        (op->roles & FTR_ROLE(neighbour)))
        return false;
    if (op->roles & FTR_ROLE(barrier))
        return true;
    if (op->room.count <= 0 || op->room.bytes <= 0)
        return false;
    if (op->roles & (FTR_ROLE(broadcast) | FTR_ROLE(scatter)))
        return member == op->peer_member;
    if (op->roles & (FTR_ROLE(gather) | FTR_ROLE(reduce)))
        return op->member == op->peer_member;
    if (op->roles & (FTR_ROLE(scan) | FTR_ROLE(exscan)))
        return member < op->member;
    return (op->roles & from_all) != 0;
}
