/* Puts waits into words. */
#include "analyse/checks/hangs/describe.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include <limits.h>
#include <stdlib.h>

enum {
    TOLD_SINGLY = 4
};

void ftr_waits_settle(struct ftr_waits *waits, enum ftr_doubt ignored)
{
    for (size_t index = 0; index < waits->count; index++)
        waits->graph.nodes[index].excused =
            ftr_is_waiting(&waits->waiters[index]) && waits->waiters[index].stall.doubt > ignored;
    ftr_graph_settle(&waits->graph);
}

static int weight_of(const struct ftr_waits *waits, const struct ftr_want *want)
{
    const struct ftr_node *node = &waits->graph.nodes[want->node];
    bool in_knot = node->blocked && node->mark % 2 == 0;
    /* A send may have been buffered, and a receive from any source may be a listener's. */
    bool sends = want->op && want->op->kind == FTR_OP_SEND;
    bool listens = ftr_wants_message(want) && want->op->peer_member == FTR_ANY;
    return 16 * node->blocked + 8 * !want->met + 4 * in_knot + 2 * !sends + !listens;
}

const struct ftr_want *ftr_main_want(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    const struct ftr_want *best = waiter->wants;
    for (size_t index = 1; index < waiter->want_count; index++)
        if (weight_of(waits, &waiter->wants[index]) > weight_of(waits, best))
            best = &waiter->wants[index];
    return best;
}

/* A loop's polls are in the trace more than once. */
static size_t count_others(const struct ftr_waiter *waiter, const struct ftr_want *told)
{
    size_t count = 0;
    for (size_t index = 0; index < waiter->want_count; index++)
        count += waiter->wants[index].call == told->call && !waiter->wants[index].met &&
                 &waiter->wants[index] != told;
    return count;
}

static void tell_op(struct ftr_finding *finding, const struct ftr_want *want)
{
    const struct ftr_op *op = want->op;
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

static void tell_aim(struct ftr_finding *finding, const struct ftr_want *want)
{
    if (want->op)
        tell_op(finding, want);
    if (want->aim)
        ftr_finding_add(finding, " for rank %d %s", want->peer, want->aim);
    else if (want->for_lock && want->peer >= 0)
        ftr_finding_add(finding, " for the lock on the window of rank %d", want->peer);
    else if (want->for_lock)
        ftr_finding_add(finding, " for a lock that another rank holds");
}

static void tell_wait(struct ftr_finding *finding, const struct ftr_waits *waits,
                      const struct ftr_waiter *waiter, const struct ftr_want *want, bool timed)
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
    want = want ? want : ftr_main_want(waits, waiter);
    uint64_t roles = ftr_shape_of(task, want->call->function)->roles;
    bool polls = (roles & FTR_ROLE(test)) != 0;
    struct ftr_call_info call = ftr_call_info_of(want->call);
    if (timed)
        ftr_finding_add(finding, "has %s %s", polls ? "polled" : "waited",
                        ftr_phrase_duration(ftr_waited(waits, waiter)));
    else
        ftr_finding_add(finding, polls ? "polls" : "waits");
    ftr_finding_add(finding, " in %s", ftr_phrase_call(task, &call));
    tell_aim(finding, want);
    size_t others = count_others(waiter, want);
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
    for (size_t index = 0; index < waiter->want_count; index++) {
        const struct ftr_want *want = &waiter->wants[index];
        ftr_finding_site(finding, waiter->task, want->call->site);
        if (want->op && (!want->met || waiter->want_count == 1))
            ftr_finding_op_sites(finding, want->op);
    }
}

void ftr_tell_waits(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_tasks *tasks, const struct ftr_want *first)
{
    size_t singly = tasks->count <= TOLD_SINGLY ? tasks->count : TOLD_SINGLY / 2;
    for (size_t index = 0; index < tasks->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[tasks->list[index]->index];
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
