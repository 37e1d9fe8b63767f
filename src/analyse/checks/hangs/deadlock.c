#include "analyse/checks/hangs/deadlock.h"

#include "analyse/checks/hangs/describe.h"
#include "analyse/checks/hangs/likely_cause.h"
#include "analyse/findings/phrases.h"
#include "base/hash.h"
#include <stdlib.h>

enum {
    ORIGINS_TRIED = 4 /* as many ranks as ftr_tell_waits() describes in full */
};

/* The cycles whose ranks wait at the same lines. They make one finding. */
struct deadlock {
    struct ftr_tasks members, bystanders;
    size_t cycles;
    bool is_certain; /* a member is blocked for good */
    struct ftr_evidence evidence;
};

static bool is_blocked(const struct ftr_waits *waits, size_t node)
{
    return waits->graph.nodes[node].blocked;
}

/* A receive from any source has an edge to every rank. If one rank nearly sent the message, or
 * alone finalized without sending it, this leaves only the edge to that rank, so that only it is
 * blamed. */
static void single_out_sender(struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    struct ftr_near_miss near = ftr_near_miss_of(waits, waiter, true);
    FTR_EACH_CONDITION (condition, waiter) {
        if (!ftr_lacks_message(condition) || condition->op->peer_member != FTR_ANY ||
            !is_blocked(waits, condition->node))
            continue;
        bool nearly_sent = ftr_near_miss_is_strong(near);
        const struct ftr_task *sender =
            nearly_sent ? near.other->task : ftr_sender_behind(&waiter->deliveries, condition->op);
        if (!sender || !is_blocked(waits, sender->index) ||
            !(nearly_sent || ftr_is_finalizing(waits, sender)))
            continue;
        FTR_EACH_EDGE (edge, &waits->graph, condition->node)
            edge->skipped = true;
        ftr_graph_link(&waits->graph, condition->node, sender->index);
    }
}

static bool lacks_message_from(const struct ftr_waits *waits, size_t node, size_t absentees)
{
    if (node >= waits->count || !is_blocked(waits, node))
        return false;
    FTR_EACH_CONDITION (condition, &waits->waiters[node])
        if (ftr_lacks_message(condition) && is_blocked(waits, condition->node) &&
            (condition->node >= waits->count ||
             waits->waiters[condition->node].absentees == absentees))
            return true;
    return false;
}

/* A collective waits for every rank that is held up anywhere, which would put them all in the
 * cycle. If some absent ranks lack a message from a rank inside it, only the edges to those are
 * kept. */
static void narrow_collective(struct ftr_waits *waits, size_t shared)
{
    bool explained = false;
    FTR_EACH_EDGE (edge, &waits->graph, shared) {
        edge->skipped = !lacks_message_from(waits, edge->to, shared);
        explained |= !edge->skipped;
    }
    FTR_EACH_EDGE (edge, &waits->graph, shared)
        edge->skipped &= explained;
}

/* Skips the edges that would draw innocent ranks into a cycle. */
static void narrow(struct ftr_waits *waits)
{
    FTR_EACH_WAITER (waiter, waits) {
        size_t shared = waiter->absentees;
        if (!is_blocked(waits, waiter->task->index))
            continue;
        single_out_sender(waits, waiter);
        if (shared && !waits->graph.nodes[shared].mark) {
            waits->graph.nodes[shared].mark = 1;
            narrow_collective(waits, shared);
        }
    }
}

/* The least and the greatest key of the lines at which a cycle's ranks wait. */
struct cycle_keys {
    uint64_t least, greatest;
    struct deadlock *deadlock;
};

static void group_cycles(struct ftr_waits *waits, size_t cycles, struct ftr_intmap *deadlocks)
{
    struct cycle_keys *cycle_keys = ftr_alloc(cycles + 1, sizeof(*cycle_keys));
    FTR_EACH_WAITER (waiter, waits) {
        size_t mark = waits->graph.nodes[waiter->task->index].mark;
        if (!mark || mark % 2 || !ftr_is_waiting(waiter))
            continue;
        uint64_t key = ftr_site_key(waiter->task, ftr_main_condition(waits, waiter)->call->site);
        struct cycle_keys *own = &cycle_keys[mark / 2];
        own->least = !own->least || key < own->least ? key : own->least;
        own->greatest = key > own->greatest ? key : own->greatest;
    }
    for (struct cycle_keys *own = cycle_keys + 1; own <= cycle_keys + cycles; own++) {
        own->deadlock = ftr_intmap_obtain(deadlocks, ftr_mix(own->least, own->greatest),
                                          sizeof(*own->deadlock));
        own->deadlock->cycles++;
    }
    FTR_EACH_WAITER (waiter, waits) {
        size_t mark = waits->graph.nodes[waiter->task->index].mark;
        struct deadlock *deadlock = cycle_keys[mark / 2].deadlock;
        if (mark && mark % 2 == 0) {
            ftr_tasks_add(&deadlock->members, waiter->task);
            ftr_evidence_add(&deadlock->evidence, waits, waiter);
            deadlock->is_certain |= waiter->blocked_for_good;
        } else if (mark && ftr_is_waiting(waiter)) {
            ftr_tasks_add(&deadlock->bystanders, waiter->task);
        }
    }
    free(cycle_keys);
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
    const struct ftr_condition *condition = ftr_main_condition(order->waits, waiter);
    return ftr_lacks_message(condition) || condition->peer_duty || condition->for_lock ? 1
           : condition->op                                                             ? 2
                                                                                       : 3;
}

static int most_specific_first(const void *left, const void *right, void *order)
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
    FTR_EACH_WAITER (waiter, waits)
        waits->graph.nodes[waiter->task->index].assumed_free =
            (ftr_is_waiting(waiter) && waiter->stall.doubt) || polls_while_running(waits, waiter);
    ftr_graph_reduce(&waits->graph);
    FTR_EACH_WAITER (waiter, waits)
        waiter->blocked_for_good = is_blocked(waits, waiter->task->index);
}

static void tell_doubt(struct ftr_finding *finding, const struct ftr_waits *waits,
                       const struct ftr_tasks *members, enum ftr_doubt doubt, const char *what)
{
    struct ftr_tasks doubted = {0};
    for (size_t index = 0; index < members->count; index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, members->list[index]);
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
    if (!comm || comm->named || !comm->maker || strncmp(comm->name, "MPI_", 4) == 0)
        return;
    const struct ftr_call_info making = {
        .function = ftr_reader_site_function(comm->maker->reader, comm->made_at),
        .site = comm->made_at};
    const char *line = ftr_phrase("%s was made by %s", ftr_phrase_comm(comm),
                                  ftr_phrase_call(comm->maker, &making));
    const char *message = ftr_text_string(&finding->message);
    if (strstr(message, ftr_phrase(" on %s", ftr_phrase_comm(comm))) && !strstr(message, line))
        ftr_finding_line(finding, "%s", line);
}

static void tell_origins(struct ftr_finding *finding, const struct ftr_waits *waits,
                         const struct deadlock *deadlock)
{
    for (size_t index = 0; index < deadlock->members.count && index < ORIGINS_TRIED; index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, deadlock->members.list[index]);
        if (ftr_is_waiting(waiter))
            tell_origin(finding, ftr_main_condition(waits, waiter)->op);
    }
    if (deadlock->evidence.near.miss) {
        tell_origin(finding, deadlock->evidence.near.condition->op);
        tell_origin(finding, deadlock->evidence.near.other);
    }
}

static void tell_headline(struct ftr_finding *finding, const struct deadlock *deadlock)
{
    const char *ranks = ftr_phrase_tasks(&deadlock->members);
    ftr_finding_line(finding, "%sdeadlock", deadlock->is_certain ? "" : "possible ");
    if (deadlock->members.count == 1)
        ftr_finding_add(finding, ": %s waits for itself", ranks);
    else if (deadlock->cycles == 1)
        ftr_finding_add(finding, " between %s", ranks);
    else
        ftr_finding_add(finding, " among %s, in %zu separate cycles", ranks, deadlock->cycles);
}

static void report(struct ftr_waits *waits, struct deadlock *deadlock)
{
    struct ftr_tasks *members = &deadlock->members;
    const struct ftr_condition *first =
        deadlock->evidence.near.likely ? deadlock->evidence.near.condition : NULL;
    bool doubtful = !deadlock->is_certain;
    struct ftr_finding *finding = ftr_report(waits->diagnosis, "deadlock",
                                             doubtful ? FTR_WARNING : FTR_ERROR, FTR_FAILURE, 0);
    struct order order = {waits, first ? first->op->task : NULL};
    ftr_finding_blame(finding, members->list[0]); /* one of the earliest world */
    qsort_r(members->list, members->count, sizeof(struct ftr_task *), most_specific_first, &order);
    for (size_t index = 0; index < members->count; index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, members->list[index]);
        ftr_finding_blame(finding, waiter->task);
        if (ftr_is_waiting(waiter))
            ftr_finding_time(finding, waiter->task, waiter->stall.since);
        ftr_outcome_of(waits->diagnosis, waiter->task)->hang = finding;
    }
    tell_headline(finding, deadlock);
    ftr_tell_waits(finding, waits, members, first);
    ftr_tell_cause(finding, waits, members, &deadlock->evidence);
    if (doubtful)
        tell_doubt(finding, waits, members, FTR_NO_DOUBT, "a time limit in the polling loop");
    tell_doubt(finding, waits, members, FTR_WORKS_BETWEEN_POLLS, "the work between polls");
    tell_doubt(finding, waits, members, FTR_HAS_BUSY_THREAD, "another thread");

    const char *whom = members->count == 1 ? "it" : members->count == 2 ? "these two" : "these";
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
    ftr_waits_reduce(waits, ignored);
    narrow(waits);
    struct ftr_intmap deadlocks = {0};
    group_cycles(waits, ftr_graph_find_cycles(&waits->graph), &deadlocks);
    bool found = false;
    struct deadlock *deadlock;
    for (uint32_t at = 0; (deadlock = ftr_intmap_next(&deadlocks, &at));) {
        struct ftr_near_miss near = deadlock->evidence.near;
        if (deadlock->members.count && (!need_cause || ftr_near_miss_is_strong(near))) {
            report(waits, deadlock);
            found = true;
        }
        free(deadlock->members.list);
        free(deadlock->bystanders.list);
    }
    ftr_intmap_clear(&deadlocks, free);
    return found;
}
