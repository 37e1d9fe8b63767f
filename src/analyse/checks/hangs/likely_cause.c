#include "analyse/checks/hangs/likely_cause.h"

#include "analyse/checks/hangs/describe.h"
#include "analyse/checks/hangs/mixed_kinds.h"
#include "analyse/findings/exception.h"
#include "analyse/findings/phrases.h"
#include <stdlib.h>

enum {
    CONDITIONS_TRIED = 64,
    COLLECTIVES_TRIED = 16,
};

static bool is_blocked(const struct ftr_waits *waits, const struct ftr_condition *condition)
{
    return condition->op && !condition->met && waits->graph.nodes[condition->node].blocked;
}

void ftr_evidence_add(struct ftr_evidence *evidence, const struct ftr_waits *waits,
                      const struct ftr_waiter *waiter)
{
    for (size_t index = 0, tried = 0; index < waiter->condition_count && tried < CONDITIONS_TRIED;
         index++) {
        if (evidence->wildcard.passed_over || !is_blocked(waits, &waiter->conditions[index]))
            continue;
        struct ftr_wildcard_match match =
            ftr_wildcard_match_for(waiter, waiter->conditions[index].op);
        if (match.passed_over || !evidence->wildcard.receive)
            evidence->wildcard = match;
        tried++;
    }
    struct ftr_near_miss near = ftr_near_miss_of(waits, waiter, true);
    evidence->wrong_peers += near.miss == FTR_WRONG_SOURCE || near.miss == FTR_WRONG_DESTINATION;
    if (ftr_near_miss_weight(near) > ftr_near_miss_weight(evidence->near))
        evidence->near = near;
}

/* The call in which the task frees or disconnects the communicator, if it waits in one. */
static const struct ftr_op *freeing_of(const struct ftr_waits *waits, const struct ftr_task *task,
                                       const struct ftr_comm *comm)
{
    const struct ftr_waiter *waiter = ftr_waiter_of(waits, task);
    const struct ftr_op *op = waiter->condition_count == 1 ? waiter->conditions->op : NULL;
    return op && op->comm == comm && (op->roles & FTR_ROLE(free)) ? op : NULL;
}

static bool has_left(const struct ftr_waits *waits, const struct ftr_task *task,
                     const struct ftr_comm *comm)
{
    return task && (ftr_is_finalizing(waits, task) || freeing_of(waits, task, comm));
}

/* The rank that a message is for or from, if that rank is done with the communicator. */
static struct ftr_task *departed_peer(const struct ftr_waits *waits,
                                      const struct ftr_waiter *waiter,
                                      const struct ftr_condition *condition)
{
    if (!ftr_lacks_message(condition))
        return NULL;
    const struct ftr_op *op = condition->op;
    struct ftr_task *peer = op->peer_member == FTR_ANY ? ftr_sender_behind(&waiter->deliveries, op)
                                                       : ftr_comm_task(op->comm, op->peer_member);
    return has_left(waits, peer, op->comm) ? peer : NULL;
}

/* True if it would be content with a message from a rank that is still at work. */
static bool has_other_choice(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    const struct ftr_item *call = waiter->conditions->call;
    bool chooses =
        ftr_shape_of(waiter->task, call->function)->roles & (FTR_ROLE(any) | FTR_ROLE(some));
    bool all_departed = true;
    FTR_EACH_CONDITION (condition, waiter) {
        chooses |= condition->call != call;
        all_departed = all_departed && departed_peer(waits, waiter, condition);
    }
    return chooses && waiter->condition_count > 1 && !all_departed;
}

static void tell_departure(struct ftr_finding *finding, const struct ftr_waits *waits,
                           const char *lead, const struct ftr_tasks *departed,
                           const struct ftr_op *op)
{
    const struct ftr_task *task = departed->list[0];
    const struct ftr_call_info *finalize = &ftr_outcome_of(waits->diagnosis, task)->finalize;
    const struct ftr_op *freeing = freeing_of(waits, task, op->comm);
    const char *omitted = op->kind == FTR_OP_SEND      ? "receiving that message"
                          : op->kind == FTR_OP_RECEIVE ? "sending that message"
                                                       : ftr_phrase("calling %s", op->maker->name);
    const char *went = freeing              ? ftr_phrase("went on to %s", freeing->maker->name)
                       : finalize->function ? "went on to finalize"
                                            : "exited";
    ftr_finding_line(finding, "%s: %s %s without %s", lead, ftr_phrase_tasks(departed),
                     ftr_phrase_text(went), ftr_phrase_text(omitted));
}

static bool tell_departed_peers(struct ftr_finding *finding, const struct ftr_waits *waits,
                                const struct ftr_tasks *members)
{
    struct ftr_tasks departed = {0};
    const struct ftr_op *first = NULL;
    for (size_t index = 0; index < members->count; index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, members->list[index]);
        if (!ftr_is_waiting(waiter) || has_other_choice(waits, waiter))
            continue;
        FTR_EACH_CONDITION (condition, waiter) {
            struct ftr_task *peer = departed_peer(waits, waiter, condition);
            if (!peer || !is_blocked(waits, condition) ||
                (first && first->kind != condition->op->kind))
                continue;
            first = first ? first : condition->op;
            ftr_tasks_add(&departed, peer);
        }
    }
    if (first)
        tell_departure(finding, waits, "likely cause", &departed, first);
    if (first && first->peer_member == FTR_ANY)
        ftr_finding_line(finding, "each other rank sent one more message with %s",
                         ftr_phrase_tag(first->tag));
    free(departed.list);
    return first != NULL;
}

/* The words that begin the line on departed ranks, or NULL for no line. A receive from any source
 * gets one only if every possible sender has left. A collective that most ranks leave out is
 * likelier to be wrong where it is called, so then the callers are named. */
static const char *lead_for(const struct ftr_op *op, size_t departed)
{
    if (op->kind == FTR_OP_RECEIVE)
        return departed < (size_t)ftr_possible_senders(op) ? NULL
               : departed > 1                              ? "no rank is left to send"
                                                           : "likely cause";
    if (2 * departed <= (size_t)op->comm->size || op->comm->is_inter)
        return departed ? "likely cause" : NULL;
    struct ftr_tasks callers = {0};
    for (int member = 0; member < op->comm->size; member++)
        if (op->collective->ops[member])
            ftr_tasks_add(&callers, op->collective->ops[member]->task);
    const char *lead = ftr_phrase("only %s made this call", ftr_phrase_tasks(&callers));
    free(callers.list);
    return lead;
}

/* For a collective, or a receive from any source. */
static bool tell_departed_members(struct ftr_finding *finding, const struct ftr_waits *waits,
                                  const struct ftr_op *op)
{
    struct ftr_comm_view view = ftr_view_from(op->comm, op->member);
    struct ftr_tasks departed = {0};
    for (int member = 0; member < op->comm->size; member++) {
        struct ftr_task *task = ftr_comm_task(op->comm, member);
        bool owes = op->collective
                        ? ftr_collective_lacks(op->collective, member)
                        : member >= view.first_peer && member < view.first_peer + view.peer_count;
        if (owes && has_left(waits, task, op->comm))
            ftr_tasks_add(&departed, task);
    }
    const char *lead = departed.count ? lead_for(op, departed.count) : NULL;
    if (lead)
        tell_departure(finding, waits, lead, &departed, op);
    free(departed.list);
    return lead != NULL;
}

static bool tell_departures(struct ftr_finding *finding, const struct ftr_waits *waits,
                            const struct ftr_tasks *members)
{
    if (tell_departed_peers(finding, waits, members))
        return true;
    const struct ftr_collective *last = NULL;
    for (size_t index = 0, tried = 0; index < members->count && tried < COLLECTIVES_TRIED;
         index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, members->list[index]);
        const struct ftr_condition *condition =
            ftr_is_waiting(waiter) ? ftr_main_condition(waits, waiter) : NULL;
        if (!condition || !is_blocked(waits, condition) || has_other_choice(waits, waiter))
            continue;
        const struct ftr_op *op = condition->op;
        if (op->collective ? op->collective == last : op->peer_member != FTR_ANY)
            continue;
        if (tell_departed_members(finding, waits, op))
            return true;
        last = op->collective;
        tried++;
    }
    return false;
}

/* Adds a line if all ranks send first, all receive first, or they are in collectives on different
 * communicators. A rank that has also posted the opposite operation does not count, nor does a
 * receive whose line has had messages before, nor do messages on different communicators. */
static bool tell_order(struct ftr_finding *finding, const struct ftr_waits *waits,
                       const struct ftr_tasks *members)
{
    size_t sends = 0, standard = 0, receives = 0, collectives = 0, unlike = 0;
    const struct ftr_op *first = NULL, *largest = NULL;
    for (size_t index = 0; index < members->count; index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, members->list[index]);
        const struct ftr_op *op =
            ftr_is_waiting(waiter) ? ftr_main_condition(waits, waiter)->op : NULL;
        if (!op)
            return false;
        first = first ? first : op;
        largest = largest && largest->data.bytes >= op->data.bytes ? largest : op;
        sends += op->kind == FTR_OP_SEND && !waiter->posted.count;
        standard += op->mode == FTR_SEND_STANDARD;
        receives += op->kind == FTR_OP_RECEIVE && !waiter->outgoing.count &&
                    !ftr_lines_have_matched(&waiter->deliveries, NULL, op);
        /* The two groups of a bridge are meant to call it on different communicators. */
        collectives += op->kind == FTR_OP_COLLECTIVE && !(op->roles & FTR_ROLE(bridge));
        unlike += op->comm != first->comm;
    }
    if (unlike)
        sends = receives = 0;
    if (largest && sends == members->count && standard == members->count)
        ftr_finding_line(finding,
                         "likely cause: each sends before it receives, and MPI need not buffer %s",
                         ftr_phrase_payload(&largest->data));
    else if (members->count > 1 && sends == members->count)
        ftr_finding_line(finding, "likely cause: each sends before it receives");
    else if (members->count > 1 && receives == members->count)
        ftr_finding_line(finding, "likely cause: each waits to receive before it sends");
    else if (collectives == members->count && unlike)
        ftr_finding_line(finding,
                         "likely cause: they are in collectives on different communicators");
    else
        return false;
    return true;
}

void ftr_tell_cause(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_tasks *members, const struct ftr_evidence *evidence)
{
    if (ftr_tell_fatal_exception(finding, waits->diagnosis, members))
        return;
    /* Where every rank has the wrong peer, one wrong formula explains them all. */
    bool all_wrong = evidence->wrong_peers == members->count && members->count > 2;
    bool near_is_cause = !evidence->wildcard.passed_over && (evidence->near.likely || all_wrong);
    if (near_is_cause) {
        ftr_near_miss_tell(finding, "likely cause", evidence->near);
    } else if (evidence->wildcard.receive) {
        ftr_wildcard_match_tell(finding, evidence->wildcard);
    } else {
        struct ftr_mixed_kinds mixed = ftr_mixed_kinds_among(waits, members);
        bool explained =
            mixed.likely || ftr_tell_other_exception(finding, waits->diagnosis, members) ||
            tell_departures(finding, waits, members) || tell_order(finding, waits, members);
        if (mixed.message)
            ftr_mixed_kinds_tell(finding, mixed);
        /* A wrong tag or communicator would also explain why a rank seems to have sent nothing. */
        if (evidence->near.miss >= (explained ? FTR_WRONG_COMM : FTR_WRONG_SOURCE))
            ftr_near_miss_tell(finding, "perhaps only next in line", evidence->near);
    }
}
