#include "analyse/replay/state/ops.h"

#include "analyse/replay/state/comms.h"

enum {
    SLAB_OPS = 256
};

size_t ftr_replay_reserve_op_storage(struct ftr_replay *replay, size_t size)
{
    size_t offset = sizeof(struct op) + replay->op_storage;
    replay->op_storage += size + -size % _Alignof(struct op);
    return offset;
}

static struct op *op_in(const struct ftr_replay *replay, char *slab, size_t index)
{
    return (struct op *)(slab + index * (sizeof(struct op) + replay->op_storage));
}

static void add_slab(struct ftr_replay *replay)
{
    char *slab = ftr_alloc(SLAB_OPS, sizeof(struct op) + replay->op_storage);
    FTR_RESERVE(replay->slabs, replay->slab_capacity, replay->slab_count + 1);
    replay->slabs[replay->slab_count++] = slab;
    for (size_t index = SLAB_OPS; index--;) {
        op_in(replay, slab, index)->sibling = replay->spare_ops;
        replay->spare_ops = op_in(replay, slab, index);
    }
}

FTR_INLINE struct op *new_op(struct ftr_replay *replay, const struct op *model)
{
    if (!replay->spare_ops)
        add_slab(replay);
    struct op *op = replay->spare_ops;
    replay->spare_ops = op->sibling;
    *op = *model;
    if (replay->op_storage)
        memset(op + 1, 0, replay->op_storage);
    return op;
}

static enum ftr_send_mode send_mode_of(uint64_t roles)
{
    if (roles & FTR_ROLE(synchronous))
        return FTR_SEND_SYNCHRONOUS;
    if (roles & FTR_ROLE(buffered))
        return FTR_SEND_BUFFERED;
    return roles & FTR_ROLE(ready) ? FTR_SEND_READY : FTR_SEND_STANDARD;
}

struct op *ftr_op_make(struct task *task, enum ftr_op_kind kind, const struct ftr_comm_view *view,
                       const struct ftr_function *maker, uint32_t made_at)
{
    static const struct op blank = {.public = {.peer_member = FTR_NO_RANK,
                                               .peer = FTR_NO_RANK,
                                               .data = {FTR_ABSENT, -1, -1, NULL},
                                               .room = {FTR_ABSENT, -1, -1, NULL},
                                               .received = -1,
                                               .reduction = FTR_ABSENT}};
    struct op *op = new_op(task->replay, &blank);
    struct ftr_op *public = &op->public;
    public->task = &task->public;
    public->kind = kind;
    public->maker = maker;
    public->made_at = made_at;
    public->roles = maker ? ftr_shape_of(&task->public, maker)->roles : 0;
    public->mode = send_mode_of(public->roles);
    if (view) {
        public->comm = view->comm;
        public->member = view->member;
        COMM(view->comm)->references++;
    }
    return op;
}

struct op *ftr_op_copy(const struct op *prepared)
{
    if (prepared->public.comm)
        COMM(prepared->public.comm)->references++;
    return new_op(TASK(prepared->public.task)->replay, prepared);
}

void ftr_op_free(struct op *op)
{
    struct ftr_replay *replay = TASK(op->public.task)->replay;
    op->live = false;
    op->sibling = replay->spare_ops;
    replay->spare_ops = op;
    if (op->public.comm)
        ftr_comm_release(COMM(op->public.comm));
}

void ftr_ops_free_all(struct ftr_replay *replay)
{
    for (size_t index = 0; index < replay->slab_count; index++)
        free(replay->slabs[index]);
    free(replay->slabs);
}

void ftr_replay_each_pending(struct ftr_replay *replay,
                             void (*visit)(void *context, struct ftr_op *op), void *context)
{
    for (size_t slab = 0; slab < replay->slab_count; slab++)
        for (size_t index = 0; index < SLAB_OPS; index++)
            if (op_in(replay, replay->slabs[slab], index)->live)
                visit(context, &op_in(replay, replay->slabs[slab], index)->public);
}

void ftr_op_set_peer(struct ftr_op *op, int member)
{
    op->peer_member = op->peer = member;
    if (member >= 0)
        op->peer = op->comm->ranks[member] < 0 ? FTR_NO_RANK : op->comm->ranks[member];
}

void ftr_op_set_envelope(struct op *op, int member, int tag)
{
    ftr_op_set_peer(&op->public, member);
    op->match_tag = op->public.tag = tag;
    op->public.any_source = member == FTR_ANY;
    op->public.any_tag = tag == FTR_ANY;
    if (op->public.roles & FTR_ROLE(partitioned)) {
        op->match_tag += FTR_PARTITIONED_TAGS;
        op->public.unsure = true; /* they pair in the order of preparation, not of starting */
    }
}
