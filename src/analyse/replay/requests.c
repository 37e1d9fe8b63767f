#include "analyse/replay/requests.h"

#include "analyse/replay/matching/messages.h"
#include "analyse/replay/matching/progress.h"
#include "analyse/replay/state/ops.h"
#include <limits.h>

static bool next_status(struct ftr_value *array, struct status *status)
{
    uint64_t words[FTR_MAX_WORDS];
    words[1] = words[2] = words[3] = words[4] = FTR_ABSENT;
    if (!ftr_value_next_words(array, words))
        return false;
    *status = (struct status){words[0], words[1], words[2], words[3], words[4]};
    return true;
}

struct status ftr_status_read(struct ftr_value value)
{
    struct status status = {FTR_ABSENT, FTR_ABSENT, FTR_ABSENT, FTR_ABSENT, FTR_ABSENT};
    next_status(&value, &status);
    return status;
}

void ftr_receive_learn(struct op *receive, const struct status *status)
{
    struct ftr_op *public = &receive->public;
    if ((int64_t)status->bytes >= 0)
        receive->public.received = (int64_t)status->bytes;
    if (public->peer_member != FTR_ANY && public->tag != FTR_ANY)
        return;
    struct ftr_comm_view view = ftr_view_from(public->comm, public->member);
    if (!public->cancelled && status->source < (uint64_t)view.peer_count && status->tag <= INT_MAX)
        ftr_receive_resolve(receive, view.first_peer + (int)status->source, (int)status->tag);
}

static void note_guess(struct task *task)
{
    if (FTR_UNLIKELY(task->guessing_sites.count) &&
        ftr_intmap_get(&task->guessing_sites, task->call->site))
        task->public.last_guess = task->call->id;
}

void ftr_finish_later(struct task *task, struct op *op, const struct status *status)
{
    struct ftr_op *public = &op->public;
    public->finish = ftr_call_info_of(task->call);
    note_guess(task);
    if (status) {
        public->failed = status->error && status->error != FTR_ABSENT;
        public->cancelled = status->cancelled && status->cancelled != FTR_ABSENT;
        if (public->kind == FTR_OP_RECEIVE && public->cancelled && op->queued) {
            ftr_message_unqueue(op);
            ftr_mailbox_advance(COMM(public->comm)->members[public->member].mailbox);
        }
        if (public->kind == FTR_OP_RECEIVE)
            ftr_receive_learn(op, status);
    }
    FTR_RESERVE(task->finishing, task->finishing_capacity, task->finishing_count + 1);
    task->finishing[task->finishing_count++] = op;
}

void ftr_request_add(struct task *task, uint64_t name, struct op *op)
{
    if (task->hides_completions) {
        op->public.unsure = op->skips_wait = true;
        ftr_op_complete(op, NULL);
    } else {
        op->sibling = ftr_intmap_put(&task->requests, name, op);
    }
}

void ftr_request_prepare(struct task *task, uint64_t name, struct op *op)
{
    struct op *old = ftr_intmap_put(&task->prepared, name, op);
    if (old)
        ftr_op_free(old);
}

size_t ftr_request_ops(struct ftr_task *task, uint64_t request, struct ftr_op *ops[2])
{
    size_t count = 0;
    for (struct op *op = ftr_intmap_get(&TASK(task)->requests, request); op && count < 2;
         op = op->sibling)
        ops[count++] = &op->public;
    return count;
}

void ftr_request_cancel(struct task *task, uint64_t name)
{
    for (struct op *op = ftr_intmap_get(&task->requests, name); op; op = op->sibling)
        op->public.cancelling = true;
}

void ftr_request_free(struct task *task, uint64_t name)
{
    for (struct op *op = ftr_intmap_take(&task->requests, name); op; op = op->sibling) {
        op->public.freed = op->skips_wait = true;
        ftr_finish_later(task, op, NULL);
    }
    struct op *prepared = ftr_intmap_take(&task->prepared, name);
    if (prepared)
        ftr_op_free(prepared);
}

void ftr_request_abandon(void *pointer)
{
    for (struct op *op = pointer, *next; op; op = next) {
        next = op->sibling;
        ftr_op_complete(op, NULL);
    }
}

void ftr_requests_give_up(struct task *task, struct ftr_value names)
{
    for (uint64_t words[FTR_MAX_WORDS]; ftr_value_next_words(&names, words);)
        ftr_request_abandon(ftr_intmap_take(&task->requests, words[0]));
}

void ftr_requests_each(const struct ftr_shape *shape, const struct ftr_item *call,
                       void (*visit)(void *context, uint64_t request), void *context)
{
    if (shape->fields[FTR_USE_request])
        visit(context, FTR_WORD(shape, call, request));
    struct ftr_value names = FTR_VALUE(shape, call, requests);
    for (uint64_t words[FTR_MAX_WORDS]; ftr_value_next_words(&names, words);)
        visit(context, words[0]);
}

static void start_one(void *context, uint64_t name)
{
    struct task *task = context;
    struct op *prepared = ftr_intmap_get(&task->prepared, name);
    if (!prepared || ftr_intmap_get(&task->requests, name))
        return;
    prepared->serial++;
    struct op *op = ftr_op_copy(prepared);
    ftr_op_start(op, task->call);
    ftr_request_add(task, name, op);
}

static void complete_one(struct task *task, uint64_t name, const struct status *status)
{
    if (status->cancelled == FTR_ABSENT) {
        note_guess(task); /* the recorder may have taken it for a request that it only counts */
        return;
    }
    for (struct op *op = ftr_intmap_take(&task->requests, name); op; op = op->sibling)
        ftr_finish_later(task, op, status);
}

static void complete_all(struct task *task, struct ftr_value names, struct ftr_value statuses)
{
    uint64_t words[FTR_MAX_WORDS];
    struct status status;
    while (ftr_value_next_words(&names, words) && next_status(&statuses, &status))
        complete_one(task, words[0], &status);
}

static void complete_chosen(struct task *task, const struct ftr_shape *shape,
                            const struct ftr_item *call)
{
    struct ftr_replay *replay = task->replay;
    uint64_t words[FTR_MAX_WORDS];
    size_t count = 0;
    for (struct ftr_value names = FTR_VALUE(shape, call, requests);
         ftr_value_next_words(&names, words); count++) {
        FTR_RESERVE(replay->names, replay->name_capacity, count + 1);
        replay->names[count] = words[0];
    }

    struct status status;
    uint64_t index = FTR_WORD(shape, call, index);
    if (index < count) {
        status = ftr_status_read(FTR_VALUE(shape, call, status));
        complete_one(task, replay->names[index], &status);
    }
    struct ftr_value indices = FTR_VALUE(shape, call, indices);
    struct ftr_value statuses = FTR_VALUE(shape, call, statuses);
    while (ftr_value_next_words(&indices, words) && next_status(&statuses, &status))
        if (words[0] < count)
            complete_one(task, replay->names[words[0]], &status);
}

void ftr_requests_act(struct task *task, const struct ftr_shape *shape, const struct ftr_item *call)
{
    if (shape->roles & FTR_ROLE(start)) {
        if (call->unfinished || !FTR_WORD(shape, call, error))
            ftr_requests_each(shape, call, start_one, task);
    } else if (call->unfinished) {
        return;
    } else if (shape->fields[FTR_USE_requests_completed] &&
               FTR_VALUE(shape, call, requests_completed).tag == FTR_VALUE_ARRAY) {
        complete_all(task, FTR_VALUE(shape, call, requests_completed),
                     shape->fields[FTR_USE_status] ? FTR_VALUE(shape, call, status)
                                                   : FTR_VALUE(shape, call, statuses));
    } else if (shape->roles & FTR_ROLE(all)) {
        complete_all(task, FTR_VALUE(shape, call, requests), FTR_VALUE(shape, call, statuses));
    } else if (shape->roles & (FTR_ROLE(any) | FTR_ROLE(some))) {
        complete_chosen(task, shape, call);
    } else {
        struct status status = ftr_status_read(FTR_VALUE(shape, call, status));
        complete_one(task, FTR_WORD(shape, call, request), &status);
    }
}
