/* buffer-overlap: operations under way at once on the same memory, of which one writes. Programs
 * often post a receive with more room than they own, so a receive counts for the bytes that it got,
 * and a pair is judged when its receives have completed. */
#include "analyse/checks/mpi/common/pending_buffers.h"

struct lender {
    struct ftr_loans loans;
    struct ftr_intmap by_op; /* lists of loans */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct lender *lenders; /* by task */
    size_t lender_count;
    struct ftr_loan *spare;
    struct ftr_meetings meetings;
};

static void begin(void *self)
{
    struct state *state = self;
    state->lender_count = ftr_replay_task_count(ftr_diagnosis_replay(state->diagnosis));
    state->lenders = ftr_alloc(state->lender_count, sizeof(*state->lenders));
}

static void free_loans(void *first)
{
    for (struct ftr_loan *loan = first, *next; loan; loan = next) {
        next = loan->next;
        free(loan);
    }
}

static void forget(struct lender *lender)
{
    ftr_intmap_clear(&lender->by_op, free_loans);
    lender->loans = (struct ftr_loans){0};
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
    struct lender *lender = &state->lenders[op->task->index];
    if ((op->blocking && !is_exchange(op)) || ftr_task_is_partial(op->task))
        return;
    struct ftr_access accesses[2];
    struct ftr_loan *first = NULL;
    for (size_t index = accesses_of(op, accesses); index--;) {
        struct ftr_loan *loan = state->spare ? state->spare : ftr_alloc(1, sizeof(*loan));
        state->spare = loan->next;
        loan->access = accesses[index];
        loan->may_fall_short = op->kind == FTR_OP_RECEIVE;
        loan->rival.maker = NULL;
        loan->next = first;
        first = loan;
        ftr_loans_add(&lender->loans, loan);
    }
    if (first)
        ftr_intmap_put(&lender->by_op, (uintptr_t)op, first);
}

/* Only requests that are complete from the start get mixed up, and a receive's never is. */
static bool may_have_ended(struct ftr_task *task, const struct ftr_access *access)
{
    return !access->writes && ftr_may_be_mixed_up(task, &access->start) &&
           ftr_shape_of(task, access->maker)->roles & FTR_ROLE(nonblocking);
}

static void compare(struct state *state, struct ftr_task *task, const struct ftr_access *one,
                    const struct ftr_access *two)
{
    uint64_t address;
    if (!ftr_meet(&state->meetings, &one->region, &two->region, &address) ||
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
    struct ftr_loan *near[FTR_MAX_RIVALS];
    size_t count = ftr_loans_near(&state->lenders[task->index].loans, access, near);
    for (size_t index = 0; index < count; index++) {
        struct ftr_loan *loan = near[index];
        uint64_t from;
        if (!loan->may_fall_short) {
            compare(state, task, access, &loan->access);
        } else if (ftr_meet(&state->meetings, &access->region, &loan->access.region, &from) &&
                   (!loan->rival.maker || from < loan->rival_from)) {
            loan->rival = *access;
            loan->rival_from = from;
        }
    }
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct state *state = self;
    struct lender *lender = &state->lenders[op->task->index];
    if (!lender->by_op.count && op->kind != FTR_OP_COLLECTIVE)
        return;
    const struct ftr_access *rival = NULL;
    for (struct ftr_loan *loan = ftr_intmap_take(&lender->by_op, (uintptr_t)op), *next; loan;
         loan = next) {
        next = loan->next;
        ftr_loans_remove(&lender->loans, loan);
        rival = loan->rival.maker ? &loan->rival : NULL;
        loan->next = state->spare;
        state->spare = loan;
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
    if (count && rival)
        compare(state, op->task, rival, &accesses[0]);
    if (count == 2)
        compare(state, op->task, &accesses[0], &accesses[1]);
    for (size_t index = 0; index < count; index++)
        compare_with_pending(state, op->task, &accesses[index]);
}

/* A gap ends operations without a word, and a checkpoint may start them again. Requests that
 * are no longer tracked end in the same way. */
static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "untracked") ||
        (task->has_gap &&
         (ftr_item_is_event(event, "dropped") || ftr_item_is_event(event, "checkpoint"))))
        forget(&((struct state *)self)->lenders[task->index]);
}

/* It takes a request by value. Requests that are complete at once can share one, so the trace may
 * name the wrong one, and leave a buffer lent that is free again. */
static void see_peek(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    if (!call->fruitless)
        forget(&((struct state *)self)->lenders[task->index]);
}

static void release(void *self)
{
    struct state *state = self;
    for (size_t index = 0; index < state->lender_count; index++)
        forget(&state->lenders[index]);
    free(state->lenders);
    free_loans(state->spare);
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
