/* Deadlocks: the knots of the graph of waits, each with its likely cause and its bystanders. */
#include "analyse/diagnose/words.h"
#include "analyse/hangs/near_miss.h"
#include "analyse/hangs/report.h"
#include "base/hash.h"
#include <fnmatch.h>
#include <stdlib.h>

enum {
    ORIGINS_TRIED = 4 /* no more ranks are told singly */
};

/* The knots whose ranks wait at the same lines. */
struct deadlock {
    struct ftr_parties core, bystanders;
    size_t knots;
    struct ftr_near_miss near;
};

static bool is_blocked(const struct ftr_waits *waits, size_t node)
{
    return waits->graph.nodes[node].blocked;
}

/* A receive from any source waits for all, but the fault lies with the one that nearly sent it. */
static void single_out_sender(struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    struct ftr_near_miss near = ftr_near_miss_of(waits, waiter, true);
    if (near.miss < FTR_WRONG_COMM || !is_blocked(waits, near.other->party->index))
        return;
    for (size_t index = 0; index < waiter->want_count; index++) {
        const struct ftr_want *want = &waiter->wants[index];
        if (!ftr_wants_message(want) || want->op->peer_member != FTR_ANY ||
            !is_blocked(waits, want->node))
            continue;
        FTR_EACH_EDGE (edge, &waits->graph, want->node)
            edge->muted = true;
        ftr_graph_link(&waits->graph, want->node, near.other->party->index);
    }
}

static bool wants_message_from(const struct ftr_waits *waits, size_t node, size_t gathering)
{
    if (node >= waits->count || !is_blocked(waits, node))
        return false;
    const struct ftr_waiter *waiter = &waits->waiters[node];
    for (size_t index = 0; index < waiter->want_count; index++) {
        const struct ftr_want *want = &waiter->wants[index];
        if (ftr_wants_message(want) && is_blocked(waits, want->node) &&
            (want->node >= waits->count || waits->waiters[want->node].gathering == gathering))
            return true;
    }
    return false;
}

/* A collective waits for every rank that is held up anywhere, which would put them all in the knot.
 * Those that want a message from a rank inside it suffice to explain it. */
static void narrow_gathering(struct ftr_waits *waits, size_t hub)
{
    bool explained = false;
    FTR_EACH_EDGE (edge, &waits->graph, hub) {
        edge->muted = !wants_message_from(waits, edge->to, hub);
        explained |= !edge->muted;
    }
    FTR_EACH_EDGE (edge, &waits->graph, hub)
        edge->muted &= explained;
}

static void narrow(struct ftr_waits *waits)
{
    for (size_t index = 0; index < waits->count; index++) {
        size_t hub = waits->waiters[index].gathering;
        if (!is_blocked(waits, index))
            continue;
        single_out_sender(waits, &waits->waiters[index]);
        if (hub && !waits->graph.nodes[hub].mark) {
            waits->graph.nodes[hub].mark = 1;
            narrow_gathering(waits, hub);
        }
    }
}

/* The least and the greatest key of the lines at which a knot's ranks wait. */
struct likeness {
    uint64_t least, greatest;
    struct deadlock *deadlock;
};

static void group_knots(struct ftr_waits *waits, size_t knots, struct ftr_intmap *deadlocks)
{
    struct likeness *likeness = ftr_alloc(knots + 1, sizeof(*likeness));
    for (size_t index = 0; index < waits->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[index];
        size_t mark = waits->graph.nodes[index].mark;
        if (!mark || mark % 2 || !ftr_is_waiting(waiter))
            continue;
        uint64_t key = ftr_site_key(waiter->party, ftr_main_want(waits, waiter)->call->site);
        struct likeness *own = &likeness[mark / 2];
        own->least = !own->least || key < own->least ? key : own->least;
        own->greatest = key > own->greatest ? key : own->greatest;
    }
    for (struct likeness *own = likeness + 1; own <= likeness + knots; own++) {
        own->deadlock = ftr_intmap_obtain(deadlocks, ftr_mix(own->least, own->greatest),
                                          sizeof(*own->deadlock));
        own->deadlock->knots++;
    }
    for (size_t index = 0; index < waits->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[index];
        size_t mark = waits->graph.nodes[index].mark;
        struct deadlock *deadlock = likeness[mark / 2].deadlock;
        if (mark && mark % 2 == 0) {
            ftr_parties_add(&deadlock->core, waiter->party);
            struct ftr_near_miss near = ftr_near_miss_of(waits, waiter, true);
            deadlock->near = near.miss > deadlock->near.miss ? near : deadlock->near;
        } else if (mark && ftr_is_waiting(waiter)) {
            ftr_parties_add(&deadlock->bystanders, waiter->party);
        }
    }
    free(likeness);
}

struct order {
    const struct ftr_waits *waits;
    const struct ftr_party *first;
};

/* The rank with the near miss, then those that name a peer, then the rest. */
static int place_of(const struct order *order, const struct ftr_party *party)
{
    const struct ftr_waiter *waiter = &order->waits->waiters[party->index];
    if (party == order->first)
        return 0;
    if (!ftr_is_waiting(waiter))
        return 4;
    const struct ftr_want *want = ftr_main_want(order->waits, waiter);
    return ftr_wants_message(want) || want->aim || want->for_lock ? 1 : want->op ? 2 : 3;
}

static int most_telling_first(const void *left, const void *right, void *order)
{
    const struct ftr_party *one = *(struct ftr_party *const *)left;
    const struct ftr_party *two = *(struct ftr_party *const *)right;
    int lead = place_of(order, one) - place_of(order, two);
    return lead ? lead : (one->rank > two->rank) - (one->rank < two->rank);
}

static bool is_finalizing(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    return !ftr_is_waiting(waiter) || ftr_blocked_in(waits, waiter->party, FTR_ROLE(finalize));
}

static void tell_finalizers(struct ftr_finding *finding, const struct ftr_waits *waits,
                            const struct ftr_parties *finalizers, const struct ftr_op *op)
{
    const struct ftr_party *party = finalizers->list[0];
    const struct ftr_fate *fate = ftr_fate_of(waits->diagnosis, party);
    const char *omitted = op->kind == FTR_OP_SEND      ? "receiving that message"
                          : op->kind == FTR_OP_RECEIVE ? "sending that message"
                                                       : ftr_say("calling %s", op->maker->name);
    ftr_finding_line(finding, "likely cause: %s %s without %s", ftr_say_parties(finalizers),
                     fate->finalize.function ? "went on to finalize" : "exited",
                     ftr_say_text(omitted));
    const char *caller = fate->finalize.function ? ftr_say_site(party, fate->finalize.site) : "";
    if (fnmatch("*python[0-9]*+0x*", caller, 0) == 0)
        ftr_finding_line(finding, "Python finalizes at exit, also after an uncaught exception: "
                                  "look for a traceback in the job's output");
}

/* True if it names a peer that has not gone on to finalize, and so may be the one at fault. */
static bool awaits_one_at_work(const struct ftr_waits *waits, const struct ftr_op *op)
{
    const struct ftr_party *peer = op->kind == FTR_OP_SEND || op->kind == FTR_OP_RECEIVE
                                       ? ftr_comm_party(op->comm, op->peer_member)
                                       : NULL;
    return peer && !is_finalizing(waits, &waits->waiters[peer->index]);
}

/* Causes that show in the shape of the knot. */
static void tell_pattern(struct ftr_finding *finding, const struct ftr_waits *waits,
                         const struct ftr_parties *core)
{
    struct ftr_parties finalizers = {0};
    size_t kinds[FTR_OP_OTHER + 1] = {0}, standard = 0, unlike = 0, have_sent = 0;
    const struct ftr_op *first = NULL;
    bool has_other_suspect = false;
    for (size_t index = 0; index < core->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[core->list[index]->index];
        const struct ftr_op *op = ftr_is_waiting(waiter) ? ftr_main_want(waits, waiter)->op : NULL;
        if (is_finalizing(waits, waiter))
            ftr_parties_add(&finalizers, waiter->party);
        if (!op)
            continue;
        first = first ? first : op;
        kinds[op->kind]++;
        standard += op->kind == FTR_OP_SEND && op->mode == FTR_SEND_STANDARD;
        have_sent += waiter->outbox.count > 0;
        unlike += op->comm != first->comm;
        has_other_suspect |= awaits_one_at_work(waits, op);
    }
    if (first && finalizers.count && !has_other_suspect &&
        kinds[first->kind] + finalizers.count == core->count)
        tell_finalizers(finding, waits, &finalizers, first);
    else if (first && standard == core->count)
        ftr_finding_line(finding,
                         "likely cause: each sends before it receives, and MPI need not buffer %s",
                         ftr_say_payload(&first->data));
    else if (core->count > 1 && kinds[FTR_OP_SEND] == core->count)
        ftr_finding_line(finding, "likely cause: each sends before it receives");
    else if (core->count > 1 && kinds[FTR_OP_RECEIVE] == core->count && !have_sent)
        ftr_finding_line(finding, "likely cause: each waits to receive before it sends");
    else if (kinds[FTR_OP_COLLECTIVE] == core->count && unlike)
        ftr_finding_line(finding,
                         "likely cause: they are in collectives on different communicators");
    free(finalizers.list);
}

static void tell_doubt(struct ftr_finding *finding, const struct ftr_waits *waits,
                       const struct ftr_parties *core, enum ftr_doubt doubt, const char *what)
{
    struct ftr_parties doubted = {0};
    for (size_t index = 0; index < core->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[core->list[index]->index];
        if (ftr_is_waiting(waiter) && waiter->stall.doubt == doubt)
            ftr_parties_add(&doubted, waiter->party);
    }
    if (doubted.count)
        ftr_finding_line(finding, "%s on %s may yet end this", what, ftr_say_parties(&doubted));
    free(doubted.list);
}

/* A name such as comm2 is the trace's own, and means nothing to the program's author. */
static void tell_origin(struct ftr_finding *finding, const struct ftr_op *op)
{
    const struct ftr_comm *comm = op ? op->comm : NULL;
    if (!comm || comm->named || !comm->origin || strncmp(comm->name, "MPI_", 4) == 0)
        return;
    const char *line = ftr_say("%s was made by %s", ftr_say_comm(comm), ftr_say_text(comm->origin));
    const char *message = ftr_text_string(&finding->message);
    if (strstr(message, ftr_say(" on %s", ftr_say_comm(comm))) && !strstr(message, line))
        ftr_finding_line(finding, "%s", line);
}

static void tell_origins(struct ftr_finding *finding, const struct ftr_waits *waits,
                         const struct deadlock *deadlock)
{
    for (size_t index = 0; index < deadlock->core.count && index < ORIGINS_TRIED; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[deadlock->core.list[index]->index];
        if (ftr_is_waiting(waiter))
            tell_origin(finding, ftr_main_want(waits, waiter)->op);
    }
    if (deadlock->near.miss) {
        tell_origin(finding, deadlock->near.want->op);
        tell_origin(finding, deadlock->near.other);
    }
}

static void tell_headline(struct ftr_finding *finding, const struct deadlock *deadlock,
                          bool doubtful)
{
    const char *ranks = ftr_say_parties(&deadlock->core);
    ftr_finding_line(finding, "%sdeadlock", doubtful ? "possible " : "");
    if (deadlock->core.count == 1)
        ftr_finding_add(finding, ": %s waits for itself", ranks);
    else if (deadlock->knots == 1)
        ftr_finding_add(finding, " between %s", ranks);
    else
        ftr_finding_add(finding, " among %s, in %zu separate cycles", ranks, deadlock->knots);
}

static void report(struct ftr_waits *waits, struct deadlock *deadlock, bool doubtful)
{
    struct ftr_parties *core = &deadlock->core;
    struct ftr_finding *finding = ftr_report(waits->diagnosis, "deadlock",
                                             doubtful ? FTR_WARNING : FTR_ERROR, FTR_FAILURE, 0);
    struct order order = {waits, deadlock->near.miss ? deadlock->near.want->op->party : NULL};
    qsort_r(core->list, core->count, sizeof(struct ftr_party *), most_telling_first, &order);
    for (size_t index = 0; index < core->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[core->list[index]->index];
        ftr_finding_blame(finding, waiter->party);
        if (ftr_is_waiting(waiter))
            ftr_finding_time(finding, waiter->party, waiter->stall.since);
        ftr_fate_of(waits->diagnosis, waiter->party)->hang = finding;
    }
    tell_headline(finding, deadlock, doubtful);
    ftr_tell_waits(finding, waits, core, deadlock->near.want);
    if (deadlock->near.miss)
        ftr_near_miss_tell(finding, "likely cause", deadlock->near);
    else
        tell_pattern(finding, waits, core);
    tell_doubt(finding, waits, core, FTR_WORKS_BETWEEN_POLLS, "the work between polls");
    tell_doubt(finding, waits, core, FTR_HAS_BUSY_THREAD, "another thread");

    const char *whom = core->count == 1 ? "it" : core->count == 2 ? "these two" : "these";
    char *one = ftr_format("only waits for %s", whom), *many = ftr_format("only wait for %s", whom);
    ftr_tell_whereabouts(waits->diagnosis, finding, deadlock->bystanders.list,
                         deadlock->bystanders.count, one, many);
    tell_origins(finding, waits, deadlock);
    free(one);
    free(many);
}

bool ftr_report_deadlocks(struct ftr_waits *waits, enum ftr_doubt ignored, bool need_cause)
{
    ftr_waits_settle(waits, ignored);
    narrow(waits);
    struct ftr_intmap deadlocks = {0};
    group_knots(waits, ftr_graph_find_knots(&waits->graph), &deadlocks);
    bool found = false;
    struct deadlock *deadlock;
    for (uint32_t at = 0; (deadlock = ftr_intmap_next(&deadlocks, &at));) {
        if (deadlock->core.count && (!need_cause || deadlock->near.miss >= FTR_WRONG_COMM)) {
            report(waits, deadlock, ignored != FTR_NO_DOUBT);
            found = true;
        }
        free(deadlock->core.list);
        free(deadlock->bystanders.list);
    }
    ftr_intmap_clear(&deadlocks, free);
    return found;
}
