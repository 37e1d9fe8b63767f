#include "analyse/checks/hangs/network.h"

#include "analyse/checks/hangs/describe.h"
#include "analyse/findings/phrases.h"

#include <stdlib.h>

enum {
    NAMED_HOSTS = 4,
    SLOWEST_BYTES_A_SECOND = 1 << 20,
};

static const int64_t OVERDUE_NS = 3 * FTR_LONG_NS;

struct host {
    bool is_listed;                /* among the names of the suspects */
    size_t stuck;                  /* how many stuck ranks its loss would explain */
    const struct ftr_waiter *last; /* the last of those, so that none counts twice */
};

struct survey {
    struct ftr_intmap hosts;
    struct ftr_tasks stuck, suspects, bystanders;
    const char *names[NAMED_HOSTS]; /* of the suspects' hosts, if they all fit */
    size_t name_count;
};

static const char *host_name(const struct ftr_task *task)
{
    return ftr_reader_process(task->reader)->host;
}

static struct host *host_of(struct survey *survey, const struct ftr_task *task)
{
    const char *name = host_name(task);
    return ftr_intmap_obtain(&survey->hosts, ftr_text_key(name), sizeof(struct host));
}

static bool has_long_waited(const struct ftr_waits *waits, const struct ftr_task *task)
{
    const struct ftr_waiter *waiter = ftr_waiter_of(waits, task);
    return ftr_is_waiting(waiter) && !waiter->stall.doubt &&
           ftr_waited(waits, waiter) >= OVERDUE_NS;
}

/* False for a send that MPI buffers, in a call that has other operations to wait for. */
static bool may_be_late(const struct ftr_waiter *waiter, const struct ftr_op *op)
{
    return !op || op->kind != FTR_OP_SEND || waiter->condition_count == 1 || ftr_send_may_wait(op);
}

/* A copied journal may be older than the other end's part, and then shows no delay at all. */
static bool outlasts_counterpart(const struct ftr_waits *waits, const struct ftr_op *op)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, op->task);
    const struct ftr_task *other = op->counterpart->task;
    return !outcome->lag ||
           ftr_since(ftr_task_time(op->task, outcome->t),
                     ftr_task_time(other, waits->waiters[other->index].stall.since)) >= OVERDUE_NS;
}

/* A library may hold a message back while either end is outside MPI, so both must be inside. */
static bool is_stuck(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    if (!has_long_waited(waits, waiter->task))
        return false;
    bool crosses = false;
    double bytes = 0;
    FTR_EACH_CONDITION (condition, waiter) {
        const struct ftr_op *op = condition->op;
        if (!may_be_late(waiter, op))
            continue;
        if (!op || !op->counterpart || op->unsure ||
            !has_long_waited(waits, op->counterpart->task) || !outlasts_counterpart(waits, op))
            return false;
        crosses |= strcmp(host_name(op->task), host_name(op->counterpart->task)) != 0;
        bytes += (double)(op->kind == FTR_OP_SEND ? op : op->counterpart)->data.bytes;
    }
    double seconds = (double)ftr_waited(waits, waiter) / 1e9;
    return crosses && bytes < seconds * SLOWEST_BYTES_A_SECOND;
}

static void suspect(struct host *host, const struct ftr_waiter *waiter)
{
    host->stuck += host->last != waiter;
    host->last = waiter;
}

/* A call that waits for several messages does not show which of them is late. */
static void add_stuck(struct survey *survey, const struct ftr_waiter *waiter)
{
    ftr_tasks_add(&survey->stuck, waiter->task);
    suspect(host_of(survey, waiter->task), waiter);
    FTR_EACH_CONDITION (condition, waiter)
        if (may_be_late(waiter, condition->op))
            suspect(host_of(survey, condition->op->counterpart->task), waiter);
}

static void tell_hosts(struct ftr_finding *finding, const struct survey *survey)
{
    size_t count = survey->name_count;
    if (!count || count > NAMED_HOSTS) {
        ftr_finding_line(finding, "messages between hosts do not arrive");
        return;
    }
    ftr_finding_line(finding, "%s", count > 1 ? "one of " : "");
    for (size_t at = 0; at < count; at++)
        ftr_finding_add(finding, "%s%s",
                        !at              ? ""
                        : at + 1 < count ? ", "
                                         : " and ",
                        ftr_phrase_text(survey->names[at]));
    ftr_finding_add(finding, " (%s) seems cut off from the network",
                    ftr_phrase_tasks(&survey->suspects));
}

static void report(const struct ftr_waits *waits, struct survey *survey)
{
    FTR_EACH_WAITER (at, waits) {
        if (at->task->rank < 0 || at->task->world != survey->stuck.list[0]->world)
            continue;
        struct host *host = host_of(survey, at->task);
        if (host->stuck == survey->stuck.count) {
            ftr_tasks_add(&survey->suspects, at->task);
            if (!host->is_listed)
                survey->names[survey->name_count++ % NAMED_HOSTS] = host_name(at->task);
            host->is_listed = true;
        }
        if (ftr_is_waiting(at) && !is_stuck(waits, at))
            ftr_tasks_add(&survey->bystanders, at->task);
    }
    struct ftr_finding *finding =
        ftr_report(waits->diagnosis, "network", FTR_WARNING, FTR_CAUSE, 0);
    const struct ftr_tasks *blamed = survey->suspects.count ? &survey->suspects : &survey->stuck;
    for (size_t index = 0; index < blamed->count; index++)
        ftr_finding_blame(finding, blamed->list[index]);
    tell_hosts(finding, survey);
    ftr_tell_waits(finding, waits, &survey->stuck, NULL);
    ftr_finding_line(finding, "each of those calls has its counterpart, and both ends are inside "
                              "MPI, so look at the link, a firewall or the provider");
    ftr_tell_whereabouts(waits->diagnosis, finding, survey->bystanders.list,
                         survey->bystanders.count, "also waits", "also wait");
}

bool ftr_report_cut_hosts(struct ftr_waits *waits)
{
    struct survey survey = {0};
    FTR_EACH_WAITER (waiter, waits)
        if (is_stuck(waits, waiter))
            add_stuck(&survey, waiter);
    if (survey.stuck.count)
        report(waits, &survey);
    ftr_intmap_clear(&survey.hosts, free);
    free(survey.stuck.list);
    free(survey.suspects.list);
    free(survey.bystanders.list);
    return survey.stuck.count;
}
