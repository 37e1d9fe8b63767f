/* Puts waits into words. */
#include "analyse/diagnose/words.h"
#include "analyse/hangs/report.h"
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
        const char *peer = ftr_say_member(op->comm, op->peer_member), *tag = ftr_say_tag(op->tag);
        if (op->kind == FTR_OP_SEND)
            ftr_finding_add(finding, " for %s to receive %s", peer, tag);
        else
            ftr_finding_add(finding, " for %s from %s", tag, peer);
        ftr_finding_add(finding, " on %s", ftr_say_comm(op->comm));
        if (posted)
            ftr_finding_add(finding, " (%s)", ftr_say_op(op));
        return;
    }
    if (posted)
        ftr_finding_add(finding, " for %s", ftr_say_op(op));
    if (op->comm && strcmp(op->comm->name, "MPI_COMM_WORLD") != 0)
        ftr_finding_add(finding, " on %s", ftr_say_comm(op->comm));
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
    struct ftr_party *party = waiter->party;
    const struct ftr_fate *fate = ftr_fate_of(waits->diagnosis, party);
    ftr_finding_line(finding, "%s ", ftr_say_party(party));
    if (!ftr_is_waiting(waiter)) {
        if (fate->finalize.function)
            ftr_finding_add(finding, "has finished %s", ftr_say_call(party, &fate->finalize));
        else
            ftr_finding_add(finding, "has exited");
        return;
    }
    want = want ? want : ftr_main_want(waits, waiter);
    uint64_t roles = ftr_shape_of(party, want->call->function)->roles;
    bool polls = (roles & FTR_ROLE(test)) != 0;
    struct ftr_moment call = ftr_moment_of(want->call);
    if (timed)
        ftr_finding_add(finding, "has %s %s", polls ? "polled" : "waited",
                        ftr_say_duration(ftr_waited(waits, waiter)));
    else
        ftr_finding_add(finding, polls ? "polls" : "waits");
    ftr_finding_add(finding, " in %s", ftr_say_call(party, &call));
    tell_aim(finding, want);
    size_t others = count_others(waiter, want);
    if (others)
        ftr_finding_add(finding, ", %s %s", roles & (FTR_ROLE(any) | FTR_ROLE(some)) ? "or" : "and",
                        ftr_say_count(others, "other operation"));
}

static void add_sites(struct ftr_finding *finding, const struct ftr_waits *waits,
                      const struct ftr_waiter *waiter)
{
    const struct ftr_fate *fate = ftr_fate_of(waits->diagnosis, waiter->party);
    if (!ftr_is_waiting(waiter) && fate->finalize.function)
        ftr_finding_site(finding, waiter->party, fate->finalize.site);
    for (size_t index = 0; index < waiter->want_count; index++) {
        const struct ftr_want *want = &waiter->wants[index];
        ftr_finding_site(finding, waiter->party, want->call->site);
        if (want->op && (!want->met || waiter->want_count == 1))
            ftr_finding_op_sites(finding, want->op);
    }
}

void ftr_tell_waits(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_parties *parties, const struct ftr_want *first)
{
    size_t singly = parties->count <= TOLD_SINGLY ? parties->count : TOLD_SINGLY / 2;
    for (size_t index = 0; index < parties->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[parties->list[index]->index];
        add_sites(finding, waits, waiter);
        if (index < singly)
            tell_wait(finding, waits, waiter, index ? NULL : first, index == 0);
    }
    ftr_tell_whereabouts(waits->diagnosis, finding, parties->list + singly, parties->count - singly,
                         "waits too", "wait too");
}

const char *ftr_say_parties(const struct ftr_parties *parties)
{
    const char *phrase = NULL;
    for (int world = -1, next; true; world = next) {
        struct ftr_rank_list ranks = {0};
        next = INT_MAX;
        for (size_t index = 0; index < parties->count; index++) {
            const struct ftr_party *party = parties->list[index];
            if (party->world == world)
                ftr_rank_list_add(&ranks, party->rank);
            next = party->world > world && party->world < next ? party->world : next;
        }
        if (ranks.count) {
            const char *own = FTR_SAY_LIST(ranks);
            own = world ? ftr_say("%s of world %d", own, world) : own;
            phrase = phrase ? ftr_say("%s, and %s", phrase, own) : own;
        }
        free(ranks.ranks);
        if (next == INT_MAX)
            return phrase ? phrase : "no rank";
    }
}
