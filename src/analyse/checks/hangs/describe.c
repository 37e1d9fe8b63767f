#include "analyse/checks/hangs/describe.h"

#include "analyse/findings/phrases.h"
#include <limits.h>
#include <stdlib.h>

enum {
    MAX_DETAILED = 4
};

/* Counts the other unmet conditions of the same call. Those of other calls are left out, since a
 * loop's polls may be in the trace more than once. */
static size_t count_others(const struct ftr_waiter *waiter, const struct ftr_condition *described)
{
    size_t count = 0;
    FTR_EACH_CONDITION (other, waiter)
        count += other->call == described->call && !other->met && other != described;
    return count;
}

static void tell_op(struct ftr_finding *finding, const struct ftr_condition *condition)
{
    const struct ftr_op *op = condition->op;
    bool posted = !op->blocking;
    if (op->kind == FTR_OP_SEND || op->kind == FTR_OP_RECEIVE) {
        const char *peer = ftr_phrase_member(op->comm, op->peer_member),
                   *tag = ftr_phrase_tag(op->tag);
        if (op->kind == FTR_OP_SEND)
            ftr_finding_add(finding, " for %s to receive %s", peer, tag);
        else
            ftr_finding_add(finding, " for %s from %s", tag, peer);
        ftr_finding_add(finding, " on %s", ftr_phrase_comm(op->comm));
        if (posted)
            ftr_finding_add(finding, " (%s)", ftr_phrase_op(op));
        return;
    }
    if (posted)
        ftr_finding_add(finding, " for %s", ftr_phrase_op(op));
    if (op->comm && strcmp(op->comm->name, "MPI_COMM_WORLD") != 0)
        ftr_finding_add(finding, " on %s", ftr_phrase_comm(op->comm));
}

static void tell_condition(struct ftr_finding *finding, const struct ftr_condition *condition)
{
    if (condition->op)
        tell_op(finding, condition);
    if (condition->peer_duty)
        ftr_finding_add(finding, " for rank %d %s", condition->peer, condition->peer_duty);
    else if (condition->for_lock && condition->peer >= 0)
        ftr_finding_add(finding, " for the lock on the window of rank %d", condition->peer);
    else if (condition->for_lock)
        ftr_finding_add(finding, " for a lock that another rank holds");
}

static void tell_wait(struct ftr_finding *finding, const struct ftr_waits *waits,
                      const struct ftr_waiter *waiter, const struct ftr_condition *condition,
                      bool timed)
{
    struct ftr_task *task = waiter->task;
    const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, task);
    ftr_finding_line(finding, "%s ", ftr_phrase_task(task));
    if (!ftr_is_waiting(waiter)) {
        if (outcome->finalize.function)
            ftr_finding_add(finding, "has finished %s", ftr_phrase_call(task, &outcome->finalize));
        else
            ftr_finding_add(finding, "has exited");
        return;
    }
    condition = condition ? condition : ftr_main_condition(waits, waiter);
    uint64_t roles = ftr_shape_of(task, condition->call->function)->roles;
    bool polls = (roles & FTR_ROLE(test)) != 0;
    struct ftr_call_info call = ftr_call_info_of(condition->call);
    if (timed)
        ftr_finding_add(finding, "has %s %s", polls ? "polled" : "waited",
                        ftr_phrase_duration(ftr_waited(waits, waiter)));
    else
        ftr_finding_add(finding, polls ? "polls" : "waits");
    ftr_finding_add(finding, " in %s", ftr_phrase_call(task, &call));
    tell_condition(finding, condition);
    size_t others = count_others(waiter, condition);
    if (others)
        ftr_finding_add(finding, ", %s %s", roles & (FTR_ROLE(any) | FTR_ROLE(some)) ? "or" : "and",
                        ftr_phrase_count(others, "other operation"));
}

static void add_sites(struct ftr_finding *finding, const struct ftr_waits *waits,
                      const struct ftr_waiter *waiter)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, waiter->task);
    if (!ftr_is_waiting(waiter) && outcome->finalize.function)
        ftr_finding_site(finding, waiter->task, outcome->finalize.site);
    FTR_EACH_CONDITION (condition, waiter) {
        ftr_finding_site(finding, waiter->task, condition->call->site);
        if (condition->op && (!condition->met || waiter->condition_count == 1))
            ftr_finding_op_sites(finding, condition->op);
    }
}

void ftr_tell_waits(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_tasks *tasks, const struct ftr_condition *first)
{
    size_t singly = tasks->count <= MAX_DETAILED ? tasks->count : MAX_DETAILED / 2;
    for (size_t index = 0; index < tasks->count; index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, tasks->list[index]);
        add_sites(finding, waits, waiter);
        if (index < singly)
            tell_wait(finding, waits, waiter, index ? NULL : first, index == 0);
    }
    ftr_tell_whereabouts(waits->diagnosis, finding, tasks->list + singly, tasks->count - singly,
                         "waits too", "wait too");
}

const char *ftr_phrase_tasks(const struct ftr_tasks *tasks)
{
    const char *phrase = NULL;
    for (int world = -1, next; true; world = next) {
        struct ftr_rank_list ranks = {0};
        next = INT_MAX;
        for (size_t index = 0; index < tasks->count; index++) {
            const struct ftr_task *task = tasks->list[index];
            if (task->world == world)
                ftr_rank_list_add(&ranks, task->rank);
            next = task->world > world && task->world < next ? task->world : next;
        }
        if (ranks.count) {
            const char *own = FTR_PHRASE_LIST(ranks);
            own = world ? ftr_phrase("%s of world %d", own, world) : own;
            phrase = phrase ? ftr_phrase("%s, and %s", phrase, own) : own;
        }
        free(ranks.ranks);
        if (next == INT_MAX)
            return phrase ? phrase : "no rank";
    }
}
