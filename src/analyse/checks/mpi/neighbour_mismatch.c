/* collective-mismatch and type-mismatch: sizes and types in neighbourhood collectives. Where two
 * members share several edges, MPIs pair the blocks in different orders, so those are left out. */
#include "analyse/checks/mpi/common/collective_data.h"
#include "analyse/types/layout.h"

struct edge {
    int member;
    size_t block; /* its place in the arguments */
    struct ftr_payload payload;
};

/* The destinations and then the sources, each sorted by member. */
struct edges {
    size_t counts[2], blocks[2];
    struct edge list[];
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap topologies; /* edges, by communicator and member */
    struct ftr_intmap under_way;  /* edges with their payloads, by the address of the operation */
    struct ftr_payload *payloads; /* room for one side of one call */
    size_t payload_capacity;
};

static uint64_t key_of(const struct ftr_comm *comm, int member)
{
    return comm->number << 32 | (uint32_t)member;
}

static int by_member(const void *left, const void *right)
{
    return ((const struct edge *)left)->member - ((const struct edge *)right)->member;
}

static struct edge *side_of(struct edges *edges, enum side side)
{
    return edges->list + (side == SENT ? 0 : edges->counts[SENT]);
}

static void read_side(struct edges *edges, enum side side, struct ftr_value ranks, int size)
{
    struct edge *list = side_of(edges, side);
    size_t count = 0;
    FTR_EACH (rank, ranks) {
        if (rank.tag == FTR_VALUE_WORD && rank.word < (uint64_t)size)
            list[count++] = (struct edge){.member = (int)rank.word, .block = edges->blocks[side]};
        edges->blocks[side]++;
    }
    qsort(list, count, sizeof(*list), by_member);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && list[end].member == list[first].member)
            end++;
        if (end == first + 1)
            list[edges->counts[side]++] = list[first];
    }
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "handle"))
        return;
    const struct ftr_value ranks[] = {ftr_value_get(event->body, "destinations"),
                                      ftr_value_get(event->body, "sources")};
    size_t count = 0;
    for (enum side side = SENT; side <= EXPECTED; side++)
        FTR_EACH (rank, ranks[side])
            count++;
    const struct ftr_comm_view *view =
        count ? ftr_view_of_handle(task, ftr_value_get(event->body, "name")) : NULL;
    if (!view)
        return;
    struct edges *edges = ftr_alloc(1, sizeof(*edges) + count * sizeof(struct edge));
    for (enum side side = SENT; side <= EXPECTED; side++)
        read_side(edges, side, ranks[side], view->comm->size);
    free(ftr_intmap_put(&((struct state *)self)->topologies, key_of(view->comm, view->member),
                        edges));
}

static void see_free(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_intmap *topologies = &((struct state *)self)->topologies;
    const struct ftr_comm_view *view =
        topologies->count
            ? ftr_view_of_handle(task, FTR_VALUE(ftr_shape_of(task, call->function), call, freed))
            : NULL;
    if (view)
        free(ftr_intmap_take(topologies, key_of(view->comm, view->member)));
}

/* `counts` and `types` are each an array, or one word for all. */
static void fill_side(struct state *state, struct ftr_task *task, struct edges *edges,
                      enum side side, struct ftr_value counts, struct ftr_value types)
{
    FTR_RESERVE(state->payloads, state->payload_capacity, edges->blocks[side]);
    for (size_t block = 0; block < edges->blocks[side]; block++) {
        int64_t count = (int64_t)ftr_next_entry(&counts, FTR_ABSENT);
        state->payloads[block] =
            ftr_payload_of(count, ftr_datatype_of(task, ftr_next_entry(&types, FTR_ABSENT)));
    }
    struct edge *list = side_of(edges, side);
    for (size_t index = 0; index < edges->counts[side]; index++)
        list[index].payload = state->payloads[list[index].block];
}

#define EITHER(shape, call, use)                                                                   \
    ((shape)->fields[FTR_USE_##use##s] ? FTR_VALUE(shape, call, use##s)                            \
                                       : FTR_VALUE(shape, call, use))

/* A persistent one is compared where it is prepared. */
static void see_start(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    struct state *state = self;
    if (!(op->roles & FTR_ROLE(neighbour)) || !call || call->function != op->maker)
        return;
    struct edges *edges = ftr_intmap_get(&state->topologies, key_of(op->comm, op->member));
    if (!edges)
        return;
    size_t count = edges->counts[SENT] + edges->counts[EXPECTED];
    edges = ftr_copy(edges, sizeof(*edges) + count * sizeof(struct edge));
    free(ftr_intmap_put(&state->under_way, (uintptr_t)op, edges));
    const struct ftr_shape *shape = ftr_shape_of(op->task, call->function);
    fill_side(state, op->task, edges, SENT, EITHER(shape, call, send_count),
              EITHER(shape, call, send_type));
    fill_side(state, op->task, edges, EXPECTED, EITHER(shape, call, recv_count),
              EITHER(shape, call, recv_type));
}

static bool agrees_with_destinations(const struct state *state, const struct ftr_op *from)
{
    struct edges *mine = ftr_intmap_get(&state->under_way, (uintptr_t)from);
    for (size_t index = 0; mine && index < mine->counts[SENT]; index++) {
        const struct ftr_op *to = from->collective->ops[mine->list[index].member];
        struct edges *theirs = to ? ftr_intmap_get(&state->under_way, (uintptr_t)to) : NULL;
        if (!theirs || strcmp(from->maker->name, to->maker->name) != 0)
            continue;
        const struct edge *back =
            bsearch(&(struct edge){.member = from->member}, side_of(theirs, EXPECTED),
                    theirs->counts[EXPECTED], sizeof(*back), by_member);
        if (back &&
            !ftr_blocks_agree(state->diagnosis, (const struct ftr_op *[]){from, to},
                              (struct ftr_payload[]){mine->list[index].payload, back->payload}))
            return false;
    }
    return true;
}

static void see_gathered(void *self, struct ftr_collective *collective)
{
    struct state *state = self;
    bool agree = state->under_way.count > 0;
    for (int member = 0; agree && member < collective->comm->size; member++)
        agree =
            !collective->ops[member] || agrees_with_destinations(state, collective->ops[member]);
    for (int member = 0; state->under_way.count && member < collective->comm->size; member++)
        free(ftr_intmap_take(&state->under_way, (uintptr_t)collective->ops[member]));
}

static void release(void *self)
{
    struct state *state = self;
    ftr_intmap_clear(&state->topologies, free);
    ftr_intmap_clear(&state->under_way, free);
    free(state->payloads);
}

const struct ftr_check ftr_check_neighbour_mismatch = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .entered = see_free,
              .entered_roles = FTR_ROLE(free),
              .started = see_start,
              .gathered = see_gathered},
    .release = release,
};
