#include "analyse/checks/hangs/near_miss.h"

#include "analyse/checks/hangs/wildcards.h"
#include "analyse/findings/phrases.h"
#include "analyse/types/datatype.h"

/* These bound the search for each rank, so that it stays linear in the size of a job. */
enum {
    CONDITIONS_TRIED = 64,
    OWN_TRIED = 1 << 14,
    PEERS_TRIED = 256,
};

static enum ftr_miss miss_between(const struct ftr_op *send, const struct ftr_op *receive)
{
    const struct ftr_task *source = ftr_comm_task(receive->comm, receive->peer_member);
    const bool differs[] = {
        [FTR_WRONG_SOURCE] = receive->peer_member != FTR_ANY && source != send->task,
        [FTR_WRONG_DESTINATION] = ftr_comm_task(send->comm, send->peer_member) != receive->task,
        [FTR_WRONG_COMM] = send->comm != receive->comm,
        [FTR_WRONG_TAG] = receive->tag != FTR_ANY && receive->tag != send->tag,
    };
    enum ftr_miss found = FTR_NO_MISS;
    for (enum ftr_miss miss = FTR_WRONG_SOURCE; miss <= FTR_WRONG_TAG; miss++) {
        if (differs[miss] && found)
            return FTR_NO_MISS;
        found = differs[miss] ? miss : found;
    }
    return found;
}

static bool would_fit(const struct ftr_op *send, const struct ftr_op *receive)
{
    struct ftr_type_clash clash;
    return receive->data.bytes < 0 ||
           (send->data.bytes <= receive->data.bytes &&
            (!ftr_signatures_clash(send->data.type, send->data.count, receive->data.type,
                                   receive->data.count, &clash) ||
             clash.harmless));
}

/* What earlier messages say of a send and a receive. */
enum precedent {
    NOTHING_AGAINST,
    DOUBTFUL,       /* such messages get received, or one of the lines has had other partners */
    GOES_ELSEWHERE, /* the same line's messages with this tag go to another receive */
};

static enum precedent precedent_of(const struct ftr_waits *waits, const struct ftr_op *send,
                                   const struct ftr_op *receive)
{
    const struct ftr_task *destination = ftr_comm_task(send->comm, send->peer_member);
    const struct ftr_deliveries *there = &waits->waiters[destination->index].deliveries;
    const struct ftr_deliveries *here = &waits->waiters[receive->task->index].deliveries;
    bool is_usual = ftr_envelope_of(there, send->comm, send->member, send->tag) != NULL;
    if (ftr_lines_have_matched(here, send, receive))
        return is_usual ? DOUBTFUL : NOTHING_AGAINST;
    if (ftr_lines_have_matched(there, send, NULL))
        return is_usual ? GOES_ELSEWHERE : DOUBTFUL;
    return is_usual || ftr_lines_have_matched(here, NULL, receive) ? DOUBTFUL : NOTHING_AGAINST;
}

/* True if its destination has gone on to finalize, or to a collective that follows the send. */
static bool will_not_be_received(const struct ftr_waits *waits, const struct ftr_op *send)
{
    const struct ftr_task *destination = ftr_comm_task(send->comm, send->peer_member);
    size_t collective = waits->waiters[destination->index].absentees;
    return ftr_is_finalizing(waits, destination) ||
           (collective && send->done && collective == waits->waiters[send->task->index].absentees);
}

/* A missing call that is followed by a correct one looks just like a call with one wrong argument.
 * True if the evidence favours the wrong argument. */
static bool is_likely(const struct ftr_waits *waits, struct ftr_near_miss near)
{
    bool sends = near.condition->op->kind == FTR_OP_SEND;
    const struct ftr_op *send = sends ? near.condition->op : near.other;
    const struct ftr_op *receive = sends ? near.other : near.condition->op;
    if (near.miss == FTR_WRONG_SOURCE || precedent_of(waits, send, receive) != NOTHING_AGAINST ||
        ftr_wildcard_match_for(ftr_waiter_of(waits, receive->task), receive).receive)
        return false;
    if (near.miss == FTR_WRONG_DESTINATION)
        return will_not_be_received(waits, send);
    /* A receive that nobody waits for yet may be posted for much later. */
    if (sends && send->data.bytes != receive->data.bytes)
        return false;
    /* A receive from any of several ranks resembles every message to its rank, unless the tags
     * agree. */
    return receive->peer_member != FTR_ANY || ftr_possible_senders(receive) == 1 ||
           receive->tag == send->tag;
}

struct search {
    const struct ftr_waits *waits;
    const struct ftr_op *op;
    const struct ftr_op *best[FTR_WRONG_TAG + 1];
    bool ambiguous[FTR_WRONG_TAG + 1]; /* there are such operations with other ranks or tags too */
};

/* One of the same size is the likelier, and then the earlier one. */
static bool is_better(const struct ftr_op *op, const struct ftr_op *one, const struct ftr_op *other)
{
    bool fits = one->data.bytes == op->data.bytes;
    if (fits != (other->data.bytes == op->data.bytes))
        return fits;
    return ftr_task_time(one->task, one->start.entry) <
           ftr_task_time(other->task, other->start.entry);
}

static void search_among(struct search *search, const struct ftr_op_list *list, size_t limit)
{
    const struct ftr_op *op = search->op;
    for (size_t index = 0; index < list->count && index < limit; index++) {
        const struct ftr_op *other = list->ops[index];
        bool sends = op->kind == FTR_OP_SEND;
        const struct ftr_op *send = sends ? op : other;
        const struct ftr_op *receive = sends ? other : op;
        enum ftr_miss miss = miss_between(send, receive);
        if (!miss || !ftr_messages_are_known(send->comm, send->member, send->peer_member) ||
            !would_fit(send, receive) ||
            precedent_of(search->waits, send, receive) == GOES_ELSEWHERE)
            continue;
        const struct ftr_op **best = &search->best[miss];
        search->ambiguous[miss] |=
            *best && ((*best)->task != other->task || (*best)->peer != other->peer ||
                      (*best)->tag != other->tag);
        if (!*best || is_better(op, other, *best))
            *best = other;
    }
}

static struct ftr_near_miss near_miss_for(const struct ftr_waits *waits,
                                          const struct ftr_waiter *waiter,
                                          const struct ftr_condition *condition)
{
    struct search search = {.waits = waits, .op = condition->op};
    const struct ftr_task *peer = ftr_comm_task(condition->op->comm, condition->op->peer_member);
    const struct ftr_waiter *other = peer ? ftr_waiter_of(waits, peer) : NULL;
    if (condition->op->kind == FTR_OP_RECEIVE)
        search_among(&search, &waiter->incoming, OWN_TRIED);
    if (other)
        search_among(&search,
                     condition->op->kind == FTR_OP_SEND ? &other->posted : &other->outgoing,
                     PEERS_TRIED);
    struct ftr_near_miss best = {0};
    for (enum ftr_miss miss = FTR_WRONG_TAG; miss; miss--) {
        /* Several such messages are ordinary traffic that is yet to be received, and no mistake. */
        if (!search.best[miss] || (miss < FTR_WRONG_COMM && search.ambiguous[miss]))
            continue;
        struct ftr_near_miss near = {miss, condition, search.best[miss], false};
        near.likely = !search.ambiguous[miss] && is_likely(waits, near);
        best = ftr_near_miss_weight(near) > ftr_near_miss_weight(best) ? near : best;
    }
    return best;
}

struct ftr_near_miss ftr_near_miss_of(const struct ftr_waits *waits,
                                      const struct ftr_waiter *waiter, bool blocked_only)
{
    struct ftr_near_miss best = {0};
    for (size_t index = 0, tried = 0; index < waiter->condition_count && tried < CONDITIONS_TRIED;
         index++) {
        const struct ftr_condition *condition = &waiter->conditions[index];
        if (!ftr_lacks_message(condition) || condition->node == waits->unknown ||
            (blocked_only && !waits->graph.nodes[condition->node].blocked))
            continue;
        struct ftr_near_miss near = near_miss_for(waits, waiter, condition);
        int lead = ftr_near_miss_weight(near) - ftr_near_miss_weight(best);
        if (lead > 0 || (lead == 0 && condition->op->kind == FTR_OP_RECEIVE && best.miss &&
                         best.condition->op->kind == FTR_OP_SEND))
            best = near;
        tried++;
    }
    return best;
}

void ftr_near_miss_tell(struct ftr_finding *finding, const char *lead, struct ftr_near_miss near)
{
    const struct ftr_op *op = near.other;
    bool sent = op->kind == FTR_OP_SEND;
    const char *verb = !sent                       ? "posted a receive for"
                       : op->done || !op->blocking ? "sent"
                                                   : "sends";
    ftr_finding_op_sites(finding, op);
    ftr_finding_line(finding, "%s: %s %s %s %s %s on %s", lead, ftr_phrase_task(op->task), verb,
                     ftr_phrase_tag(op->tag), sent ? "to" : "from",
                     ftr_phrase_member(op->comm, op->peer_member), ftr_phrase_comm(op->comm));
    if (op->start.function)
        ftr_finding_add(finding, " at %s", ftr_phrase_site(op->task, op->made_at));
    else
        ftr_finding_add(finding, " in a part of its trace that was dropped");
    ftr_finding_add(finding, sent ? ", and nobody received it" : ", and nobody sent that");
}
