#include "analyse/replay/matching/collectives.h"

#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/tasks.h"
#include "base/hash.h"

void ftr_collective_free(struct collective *collective)
{
    LIST_REMOVE(collective, link);
    free(collective);
}

static void settle(struct collective *collective)
{
    struct ftr_collective *public = &collective->public;
    struct ftr_replay *replay = COMM(public->comm)->replay;
    if (!collective->gathered || collective->undone || replay->ending)
        return;
    FTR_NOTIFY(replay, collective_settled, public);
    for (int member = 0, size = public->comm->size; member < size; member++)
        if (public->ops[member])
            ftr_op_free(OP(public->ops[member]));
    ftr_collective_free(collective);
}

static bool is_past(const struct collective *collective, const struct member *state)
{
    return !collective->is_start && state->sequence >= collective->public.number;
}

static bool may_still_join(const struct collective *collective, const struct member *state)
{
    const struct task *task = state->task;
    if (!task || task->public.exhausted || task->in_gap)
        return false;
    return collective->is_start ? !task->public.has_gap && !task->public.filtered
                                : !state->has_freed && !is_past(collective, state);
}

static void advance(struct collective *collective)
{
    struct ftr_collective *public = &collective->public;
    struct comm *comm = COMM(public->comm);
    for (; collective->awaited < comm->public.size; collective->awaited++)
        if (!public->ops[collective->awaited] &&
            may_still_join(collective, &comm->members[collective->awaited]))
            return;

    collective->gathered = true;
    ftr_intmap_take(&comm->collectives, collective->key);
    FTR_NOTIFY(comm->replay, gathered, public);
    for (int member = 0; member < comm->public.size; member++)
        if (public->ops[member])
            ftr_op_wake(OP(public->ops[member]));
    settle(collective);
}

void ftr_collectives_review(struct comm *comm)
{
    size_t count = comm->collectives.count;
    if (!count)
        return;
    struct collective **open = ftr_alloc(count, sizeof(struct collective *));
    for (uint32_t at = 0, index = 0; index < count; index++)
        open[index] = ftr_intmap_next(&comm->collectives, &at);
    for (size_t index = 0; index < count; index++)
        advance(open[index]);
    free(open);
}

void ftr_collectives_skip(const struct ftr_comm_view *view, uint64_t sequence)
{
    struct member *state = &COMM(view->comm)->members[view->member];
    if (sequence > state->sequence)
        state->sequence = sequence;
    state->gaps = state->task->gaps;
    /* It was passed over during its gap, but may yet join. */
    struct collective *collective;
    for (uint32_t at = 0; (collective = ftr_intmap_next(&COMM(view->comm)->collectives, &at));)
        if (collective->awaited > view->member && may_still_join(collective, state))
            collective->awaited = view->member;
    ftr_collectives_review(COMM(view->comm));
}

void ftr_collective_join(struct op *op)
{
    struct comm *comm = COMM(op->public.comm);
    int member = op->public.member;
    /* Starts of a persistent collective are listener apart by their count. */
    uint64_t key = op->serial ? ftr_mix(op->sequence, (uint64_t)op->serial) : op->sequence;
    struct collective *collective = ftr_intmap_get(&comm->collectives, key);
    if (!collective || collective->public.ops[member]) {
        bool shared = !collective;
        size_t ops = (size_t)comm->public.size * sizeof(struct ftr_op *);
        collective = ftr_alloc(1, sizeof(*collective) + ops);
        collective->public = (struct ftr_collective){
            .comm = &comm->public,
            .number = op->sequence,
            .ops = (struct ftr_op **)(collective + 1),
        };
        collective->is_start = op->serial != 0;
        LIST_INSERT_HEAD(&comm->replay->collectives, collective, link);
        if (shared) {
            collective->key = key;
            ftr_intmap_put(&comm->collectives, key, collective);
        } else { /* a damaged trace gave the number twice */
            collective->awaited = comm->public.size;
        }
    }
    collective->public.ops[member] = &op->public;
    collective->public.joined++;
    collective->undone++;
    op->public.collective = &collective->public;

    struct member *state = &comm->members[member];
    bool jumped = op->sequence > state->sequence + 1;
    if (op->sequence > state->sequence)
        state->sequence = op->sequence;
    if (!op->spans_gap && !op->serial)
        state->gaps = state->task->gaps;
    advance(collective);
    if (jumped)
        ftr_collectives_review(comm);
}

void ftr_collective_leave(struct op *op)
{
    struct collective *collective = COLLECTIVE(op->public.collective);
    collective->undone--;
    settle(collective);
}

bool ftr_collective_lacks(const struct ftr_collective *public, int member)
{
    const struct collective *collective = (const struct collective *)public;
    const struct member *state = &COMM(public->comm)->members[member];
    const struct task *task = state->task;
    /* One that was passed over during its gap may come late. */
    if (task && task->public.has_gap && !task->public.exhausted && !state->has_freed)
        return false;
    return !public->ops[member] && task && !task->public.filtered && !task->in_gap &&
           !is_past(collective, state) && !(task->public.has_gap && collective->is_start) &&
           state->gaps == task->gaps && (state->has_handle || !task->has_unknown_comm);
}

bool ftr_collective_needs(const struct ftr_op *op, int member)
{
    const uint64_t from_all =
        FTR_ROLE(allreduce) | FTR_ROLE(allgather) | FTR_ROLE(alltoall) | FTR_ROLE(reduce_scatter);
    struct ftr_comm_view view = ftr_view_from(op->comm, op->member);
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
