/* Deadlocks: the knots of the graph of waits, each with its likely cause and its bystanders. */
#include "analyse/checks/hangs/describe.h"
#include "analyse/checks/hangs/likely_cause.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include "base/hash.h"
#include <stdlib.h>

enum {
    ORIGINS_TRIED = 4 /* no more ranks are told singly */
};

/* The knots whose ranks wait at the same lines. */
struct deadlock {
    struct ftr_tasks core, bystanders;
    size_t knots;
    struct ftr_clues clues;
};

static bool is_blocked(const struct ftr_waits *waits, size_t node)
{
    return waits->graph.nodes[node].blocked;
}

/* A receive from any source waits for all, but the fault lies with the one that nearly sent it, or
 * that alone left it out. */
static void single_out_sender(struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    struct ftr_near_miss near = ftr_near_miss_of(waits, waiter, true);
    for (size_t index = 0; index < waiter->want_count; index++) {
        const struct ftr_want *want = &waiter->wants[index];
        if (!ftr_wants_message(want) || want->op->peer_member != FTR_ANY ||
            !is_blocked(waits, want->node))
            continue;
        const struct ftr_task *sender = near.likely && near.miss >= FTR_WRONG_COMM
                                            ? near.other->task
                                            : ftr_missing_sender(waits, waiter, want->op);
        if (!sender || !is_blocked(waits, sender->index))
            continue;
        FTR_EACH_EDGE (edge, &waits->graph, want->node)
            edge->muted = true;
        ftr_graph_link(&waits->graph, want->node, sender->index);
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
        uint64_t key = ftr_site_key(waiter->task, ftr_main_want(waits, waiter)->call->site);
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
            ftr_tasks_add(&deadlock->core, waiter->task);
            ftr_clues_add(&deadlock->clues, waits, waiter);
        } else if (mark && ftr_is_waiting(waiter)) {
            ftr_tasks_add(&deadlock->bystanders, waiter->task);
        }
    }
    free(likeness);
}

struct order {
    const struct ftr_waits *waits;
    const struct ftr_task *first;
};

/* The rank with the near miss, then those that name a peer, then the rest. */
static int place_of(const struct order *order, const struct ftr_task *task)
{
    const struct ftr_waiter *waiter = &order->waits->waiters[task->index];
    if (task == order->first)
        return 0;
    if (!ftr_is_waiting(waiter))
        return 4;
    const struct ftr_want *want = ftr_main_want(order->waits, waiter);
    return ftr_wants_message(want) || want->aim || want->for_lock ? 1 : want->op ? 2 : 3;
}

static int most_telling_first(const void *left, const void *right, void *order)
{
    const struct ftr_task *one = *(struct ftr_task *const *)left;
    const struct ftr_task *two = *(struct ftr_task *const *)right;
    int lead = place_of(order, one) - place_of(order, two);
    return lead ? lead : (one->rank > two->rank) - (one->rank < two->rank);
}

static bool polls_while_running(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    if (!ftr_is_waiting(waiter) || ftr_ending_of(waits->diagnosis, waiter->task) != FTR_RUNNING)
        return false;
    const struct ftr_thread_stall *thread;
    for (uint32_t at = 0; (thread = ftr_intmap_next(&waiter->stall.threads, &at));)
        if (thread->call_count && !thread->blocked)
            return true;
    return false;
}

/* A polling loop may give up after a time of its own, which no trace shows. Marks the ranks that
 * stay blocked even if every such loop does. */
static void find_certain_waits(struct ftr_waits *waits)
{
    for (size_t index = 0; index < waits->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[index];
        waits->graph.nodes[index].excused =
            (ftr_is_waiting(waiter) && waiter->stall.doubt) || polls_while_running(waits, waiter);
    }
    ftr_graph_settle(&waits->graph);
    for (size_t index = 0; index < waits->count; index++)
        waits->waiters[index].blocked_for_good = is_blocked(waits, index);
}

static bool is_certain(const struct ftr_waits *waits, const struct ftr_tasks *core)
{
    for (size_t index = 0; index < core->count; index++)
        if (waits->waiters[core->list[index]->index].blocked_for_good)
            return true;
    return false;
}

static void tell_doubt(struct ftr_finding *finding, const struct ftr_waits *waits,
                       const struct ftr_tasks *core, enum ftr_doubt doubt, const char *what)
{
    struct ftr_tasks doubted = {0};
    for (size_t index = 0; index < core->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[core->list[index]->index];
        if (ftr_is_waiting(waiter) && waiter->stall.doubt == doubt &&
            (doubt || polls_while_running(waits, waiter)))
            ftr_tasks_add(&doubted, waiter->task);
    }
    if (doubted.count)
        ftr_finding_line(finding, "%s on %s may yet end this", what, ftr_phrase_tasks(&doubted));
    free(doubted.list);
}

/* A name such as comm2 is the trace's own, and means nothing to the program's author. */
static void tell_origin(struct ftr_finding *finding, const struct ftr_op *op)
{
    const struct ftr_comm *comm = op ? op->comm : NULL;
    if (!comm || comm->named || !comm->origin || strncmp(comm->name, "MPI_", 4) == 0)
        return;
    const char *line =
        ftr_phrase("%s was made by %s", ftr_phrase_comm(comm), ftr_phrase_text(comm->origin));
    const char *message = ftr_text_string(&finding->message);
    if (strstr(message, ftr_phrase(" on %s", ftr_phrase_comm(comm))) && !strstr(message, line))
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
    if (deadlock->clues.near.miss) {
        tell_origin(finding, deadlock->clues.near.want->op);
        tell_origin(finding, deadlock->clues.near.other);
    }
}

static void tell_headline(struct ftr_finding *finding, const struct deadlock *deadlock,
                          bool doubtful)
{
    const char *ranks = ftr_phrase_tasks(&deadlock->core);
    ftr_finding_line(finding, "%sdeadlock", doubtful ? "possible " : "");
    if (deadlock->core.count == 1)
        ftr_finding_add(finding, ": %s waits for itself", ranks);
    else if (deadlock->knots == 1)
        ftr_finding_add(finding, " between %s", ranks);
    else
        ftr_finding_add(finding, " among %s, in %zu separate cycles", ranks, deadlock->knots);
}

static void report(struct ftr_waits *waits, struct deadlock *deadlock)
{
    struct ftr_tasks *core = &deadlock->core;
    const struct ftr_want *first = deadlock->clues.near.likely ? deadlock->clues.near.want : NULL;
    bool doubtful = !is_certain(waits, core);
    struct ftr_finding *finding = ftr_report(waits->diagnosis, "deadlock",
                                             doubtful ? FTR_WARNING : FTR_ERROR, FTR_FAILURE, 0);
    struct order order = {waits, first ? first->op->task : NULL};
    ftr_finding_blame(finding, core->list[0]); /* one of the earliest world */
    qsort_r(core->list, core->count, sizeof(struct ftr_task *), most_telling_first, &order);
    for (size_t index = 0; index < core->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[core->list[index]->index];
        ftr_finding_blame(finding, waiter->task);
        if (ftr_is_waiting(waiter))
            ftr_finding_time(finding, waiter->task, waiter->stall.since);
        ftr_outcome_of(waits->diagnosis, waiter->task)->hang = finding;
    }
    tell_headline(finding, deadlock, doubtful);
    ftr_tell_waits(finding, waits, core, first);
    ftr_tell_cause(finding, waits, core, &deadlock->clues);
    if (doubtful)
        tell_doubt(finding, waits, core, FTR_NO_DOUBT, "a time limit in the polling loop");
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
    find_certain_waits(waits);
    ftr_waits_settle(waits, ignored);
    narrow(waits);
    struct ftr_intmap deadlocks = {0};
    group_knots(waits, ftr_graph_find_knots(&waits->graph), &deadlocks);
    bool found = false;
    struct deadlock *deadlock;
    for (uint32_t at = 0; (deadlock = ftr_intmap_next(&deadlocks, &at));) {
        struct ftr_near_miss near = deadlock->clues.near;
        if (deadlock->core.count && (!need_cause || (near.likely && near.miss >= FTR_WRONG_COMM))) {
            report(waits, deadlock);
            found = true;
        }
        free(deadlock->core.list);
        free(deadlock->bystanders.list);
    }
    ftr_intmap_clear(&deadlocks, free);
    return found;
}
