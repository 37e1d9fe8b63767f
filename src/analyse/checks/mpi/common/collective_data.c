/* collective-mismatch and type-mismatch: unlike a receive, a collective must expect exactly what is
 * sent. */
#include "analyse/checks/mpi/common/collective_data.h"

enum {
    MAX_ALL_PAIRS = 1024 /* the most members whose arrays are kept: memory grows by their square */
};

/* A member's arrays of counts and types, by side. Each is NULL where `plain` serves for all peers.
 */
struct arrays {
    int64_t *counts[2];
    const struct ftr_datatype **types[2];
    struct ftr_payload plain[2];
    int size;
};

static const uint64_t ROOTED =
    FTR_ROLE(broadcast) | FTR_ROLE(scatter) | FTR_ROLE(gather) | FTR_ROLE(reduce);

static void keep_side(struct arrays *arrays, enum side side, struct ftr_task *task,
                      struct ftr_value counts, struct ftr_value types)
{
    uint64_t words[FTR_MAX_WORDS];
    if (counts.tag == FTR_VALUE_NULL)
        return;
    arrays->counts[side] = ftr_alloc((size_t)arrays->size, sizeof(int64_t));
    for (int peer = 0; peer < arrays->size; peer++)
        arrays->counts[side][peer] = ftr_value_next_words(&counts, words) ? (int64_t)words[0] : -1;
    if (types.tag == FTR_VALUE_NULL)
        return;
    arrays->types[side] = ftr_alloc((size_t)arrays->size, sizeof(struct ftr_datatype *));
    for (int peer = 0; peer < arrays->size && ftr_value_next_words(&types, words); peer++)
        arrays->types[side][peer] = ftr_datatype_of(task, words[0]);
}

void ftr_block_arrays_keep(struct ftr_intmap *kept, const struct ftr_op *op,
                           const struct ftr_item *call)
{
    const struct ftr_shape *shape = ftr_shape_of(op->task, call->function);
    if ((!shape->fields[FTR_USE_send_counts] && !shape->fields[FTR_USE_recv_counts]) ||
        (shape->roles & FTR_ROLE(neighbour)) ||
        (!(shape->roles & ROOTED) && op->comm->size > MAX_ALL_PAIRS))
        return;
    struct arrays *arrays = ftr_alloc(1, sizeof(*arrays));
    ftr_block_arrays_free(ftr_intmap_put(kept, (uintptr_t)op, arrays));
    arrays->size = ftr_view_from(op->comm, op->member).peer_count;
    /* These are read from the call, since the operation that prepares a persistent collective has
     * no payloads. */
    arrays->plain[SENT] =
        ftr_payload_of((int64_t)FTR_WORD(shape, call, send_count),
                       ftr_datatype_of(op->task, FTR_WORD(shape, call, send_type)));
    arrays->plain[EXPECTED] =
        ftr_payload_of((int64_t)FTR_WORD(shape, call, recv_count),
                       ftr_datatype_of(op->task, FTR_WORD(shape, call, recv_type)));
    keep_side(arrays, SENT, op->task, FTR_VALUE(shape, call, send_counts),
              FTR_VALUE(shape, call, send_types));
    keep_side(arrays, EXPECTED, op->task, FTR_VALUE(shape, call, recv_counts),
              FTR_VALUE(shape, call, recv_types));
}

void ftr_block_arrays_free(void *pointer)
{
    struct arrays *arrays = pointer;
    if (!arrays)
        return;
    for (enum side side = SENT; side <= EXPECTED; side++) {
        free(arrays->counts[side]);
        free((void *)arrays->types[side]);
    }
    free(arrays);
}

struct comparison {
    struct ftr_diagnosis *diagnosis;
    const struct ftr_intmap *kept;
    const struct ftr_collective *collective;
    uint64_t roles;
};

static int rank_in_group(const struct ftr_op *op)
{
    return op->member - (op->member < op->comm->first_size ? 0 : op->comm->first_size);
}

/* What the operation has on that side for one peer; its `bytes` are -1 if that is unknown. */
static struct ftr_payload entry_of(const struct comparison *comparison, const struct ftr_op *op,
                                   enum side side, int peer)
{
    const struct arrays *arrays = ftr_intmap_get(comparison->kept, (uintptr_t)op);
    const struct ftr_payload *plain = arrays         ? &arrays->plain[side]
                                      : side == SENT ? &op->data
                                                     : &op->room;
    if (!arrays || !arrays->counts[side] || peer >= arrays->size)
        return ftr_payload_of(plain->count, plain->type);
    return ftr_payload_of(arrays->counts[side][peer],
                          arrays->types[side] ? arrays->types[side][peer] : plain->type);
}

/* In place, and in a reduce-scatter, the receiving side's arguments also say what is sent. */
static struct ftr_payload sent_to(const struct comparison *comparison, const struct ftr_op *from,
                                  const struct ftr_op *to)
{
    struct ftr_payload sent = entry_of(comparison, from, SENT, rank_in_group(to));
    if (sent.count >= 0 || (comparison->roles & ROOTED))
        return sent;
    return entry_of(comparison, from, EXPECTED,
                    rank_in_group(comparison->roles & FTR_ROLE(allgather) ? from : to));
}

static void tell_pair(struct ftr_finding *finding, const char *what,
                      const struct ftr_op *const ops[2], const struct ftr_payload payloads[2])
{
    ftr_finding_line(finding,
                     "%s and %s disagree on the %s in %s, collective number %" PRIu64 " on %s",
                     ftr_phrase_task(ops[SENT]->task),
                     ops[SENT] == ops[EXPECTED] ? "itself" : ftr_phrase_task(ops[EXPECTED]->task),
                     what, ftr_phrase_text(ops[SENT]->maker->name), ops[SENT]->collective->number,
                     ftr_phrase_comm(ops[SENT]->comm));
    ftr_finding_line(finding, "%s sends %s, in %s", ftr_phrase_task(ops[SENT]->task),
                     ftr_phrase_payload(&payloads[SENT]), ftr_phrase_op(ops[SENT]));
    ftr_finding_line(finding, "%s expects %s from it, in %s", ftr_phrase_task(ops[EXPECTED]->task),
                     ftr_phrase_payload(&payloads[EXPECTED]), ftr_phrase_op(ops[EXPECTED]));
}

bool ftr_blocks_agree(struct ftr_diagnosis *diagnosis, const struct ftr_op *const ops[2],
                      const struct ftr_payload payloads[2])
{
    if (payloads[SENT].bytes < 0 || payloads[EXPECTED].bytes < 0)
        return true;
    struct ftr_type_clash clash = {0};
    bool same_size = payloads[SENT].bytes == payloads[EXPECTED].bytes;
    bool clashes = ftr_payloads_clash(&payloads[SENT], &payloads[EXPECTED], &clash);
    if (FTR_LIKELY(same_size && !clashes))
        return true;

    struct ftr_finding *finding =
        same_size ? ftr_report_pair(diagnosis, "type-mismatch", ftr_clash_severity(&clash),
                                    FTR_FAULT, ops[SENT], ops[EXPECTED])
                  : ftr_report_pair(diagnosis, "collective-mismatch", FTR_ERROR, FTR_CAUSE,
                                    ops[SENT], ops[EXPECTED]);
    if (finding->count == 1) {
        tell_pair(finding, same_size ? "type" : "size", ops, payloads);
        if (clashes)
            ftr_tell_clash(finding, &clash);
    }
    return false;
}

/* False once it has reported a difference. */
static bool agree(const struct comparison *comparison, const struct ftr_op *from,
                  const struct ftr_op *to)
{
    if (!from || !to)
        return true;
    const struct ftr_op *const ops[] = {from, to};
    const struct ftr_op *place = comparison->roles & FTR_ROLE(reduce_scatter) ? to : from;
    const struct ftr_payload payloads[] = {
        sent_to(comparison, from, to), entry_of(comparison, to, EXPECTED, rank_in_group(place))};
    return ftr_blocks_agree(comparison->diagnosis, ops, payloads);
}

/* Compares the operation with each of its peers, in one direction, and itself last. */
static bool agree_with_peers(const struct comparison *comparison, const struct ftr_op *op,
                             enum side side)
{
    struct ftr_comm_view view = ftr_view_from(op->comm, op->member);
    for (int index = 0; index < view.peer_count; index++) {
        int member = view.first_peer + (rank_in_group(op) + 1 + index) % view.peer_count;
        const struct ftr_op *peer = comparison->collective->ops[member];
        if (!(side == SENT ? agree(comparison, op, peer) : agree(comparison, peer, op)))
            return false;
    }
    return true;
}

/* A member without arrays sends and expects the same of every peer, so comparing the first such
 * member of each group with its peers covers all pairs. */
static void compare_unrooted(const struct comparison *comparison)
{
    const struct ftr_comm *comm = comparison->collective->comm;
    for (int member = 0; member < comm->size; member++) {
        const struct ftr_op *op = comparison->collective->ops[member];
        if (!op)
            continue;
        if (!agree_with_peers(comparison, op, SENT))
            return;
        if (ftr_intmap_get(comparison->kept, (uintptr_t)op))
            continue;
        if (!agree_with_peers(comparison, op, EXPECTED) || member >= comm->first_size)
            return;
        member = comm->first_size - 1;
    }
}

void ftr_collective_compare_blocks(struct ftr_diagnosis *diagnosis, const struct ftr_intmap *kept,
                                   const struct ftr_collective *collective,
                                   const struct ftr_op *first)
{
    uint64_t roles = ftr_shape_of(first->task, first->maker)->roles;
    const struct comparison comparison = {diagnosis, kept, collective, roles};
    if (!(roles & FTR_PATTERN_ROLES) || (roles & (FTR_ROLE(barrier) | FTR_ROLE(neighbour))) ||
        ((roles & FTR_ROLE(reduce_scatter)) && collective->comm->is_inter))
        return;
    if (!(roles & ROOTED)) {
        compare_unrooted(&comparison);
        return;
    }
    for (int member = 0; member < collective->comm->size; member++) {
        const struct ftr_op *op = collective->ops[member];
        if (op && op->peer_member == member)
            agree_with_peers(&comparison, op,
                             roles & (FTR_ROLE(broadcast) | FTR_ROLE(scatter)) ? SENT : EXPECTED);
    }
}
