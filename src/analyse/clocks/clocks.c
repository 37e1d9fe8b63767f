/* Gathers what the run's messages and collectives say about its hosts' clocks. */
#include "analyse/clocks/clocks.h"

#include "analyse/clocks/solve.h"
#include "analyse/replay/sources.h"
#include "analyse/roles/shape.h"
#include "base/table.h"
#include <math.h>

enum {
    PERIODS = 12
};

static const double FIRST_PERIOD = 1e6;

/* From one host to another: the least lead in each period. Periods double as the run goes on. */
struct link {
    struct ends {
        size_t from, to;
    } ends;
    double begin, period;
    struct sample {
        double sent, lead;
    } least[PERIODS];
    UT_hash_handle hh;
};

struct collector {
    struct ftr_sources sources;
    struct link *links;
};

static const struct sample NO_SAMPLE = {0, INFINITY};

static struct link *link_between(struct collector *collector, struct ends ends, double sent)
{
    struct link *link;
    HASH_FIND(hh, collector->links, &ends, sizeof ends, link);
    if (link)
        return link;
    link = ftr_alloc(1, sizeof *link);
    *link = (struct link){.ends = ends, .begin = sent, .period = FIRST_PERIOD};
    for (int i = 0; i < PERIODS; i++)
        link->least[i] = NO_SAMPLE;
    HASH_ADD(hh, collector->links, ends, sizeof ends, link);
    return link;
}

static void double_periods(struct link *link)
{
    for (size_t i = 0; i < PERIODS; i++) {
        const struct sample *pair = i < PERIODS / 2 ? &link->least[2 * i] : NULL;
        link->least[i] = pair ? pair[pair[1].lead < pair[0].lead] : NO_SAMPLE;
    }
    link->period *= 2;
}

/* The solver keeps host 0 still, so the first process's host trades numbers with it. */
static size_t host_number(const struct ftr_run *run, const struct ftr_run_process *process)
{
    size_t first = run->processes[0].host_index, own = process->host_index;
    return own == first ? 0 : own == 0 ? first : own;
}

/* `after` could not have completed before `before` began. */
static void add_precedence(struct collector *collector, const struct ftr_op *before,
                           const struct ftr_op *after)
{
    if (!before || !after || !before->start.function || !after->finish.function || before->unsure ||
        after->unsure || after->failed || after->cancelled || after->freed || !after->done)
        return;
    const struct ftr_sources *sources = &collector->sources;
    struct ends ends = {host_number(sources->run, sources->processes[before->task->index]),
                        host_number(sources->run, sources->processes[after->task->index])};
    if (ends.from == ends.to)
        return;
    int64_t sent = ftr_sources_time(sources, before->task, before->start.entry);
    int64_t lead = ftr_sources_time(sources, after->task, after->finish.exit) - sent;
    struct link *link = link_between(collector, ends, (double)sent);
    double since = fmax(0, (double)sent - link->begin);
    while (since / link->period >= PERIODS)
        double_periods(link);
    struct sample *least = &link->least[(int)(since / link->period)];
    if ((double)lead < least->lead)
        *least = (struct sample){(double)sent, (double)lead};
}

static void on_message(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    add_precedence(self, send, receive);
}

/* No member leaves these collectives before all have entered. Each member is compared with the
 * first one only, so that the work is linear. */
static void on_collective(void *self, struct ftr_collective *collective)
{
    const uint64_t needs_all = FTR_ROLE(allreduce) | FTR_ROLE(allgather);
    const struct ftr_op *first = NULL;
    for (int i = 0; i < collective->comm->size && !collective->comm->is_inter; i++) {
        const struct ftr_op *op = collective->ops[i];
        if (!op ||
            !((op->roles & FTR_ROLE(barrier)) || ((op->roles & needs_all) && op->data.bytes > 0 &&
                                                  !(op->roles & FTR_ROLE(neighbour)))))
            continue;
        first = first ? first : op;
        if (op->maker != first->maker && strcmp(op->maker->name, first->maker->name) != 0)
            continue;
        add_precedence(self, first, op);
        add_precedence(self, op, first);
    }
}

static struct ftr_clock_fact *gather_facts(const struct ftr_run *run, size_t *count)
{
    struct collector collector = {0};
    ftr_sources_open(&collector.sources, run, FTR_READ_MPI_ONLY);
    struct ftr_replay *replay = ftr_replay_new(collector.sources.readers, collector.sources.count);
    ftr_replay_observe(replay, &(struct ftr_observer){.self = &collector,
                                                      .message_settled = on_message,
                                                      .collective_settled = on_collective});
    ftr_replay_run(replay);
    ftr_replay_free(replay);
    ftr_sources_close(&collector.sources);

    struct ftr_clock_fact *facts = NULL;
    size_t capacity = 0;
    *count = 0;
    for (const struct link *link = collector.links; link; link = link->hh.next) {
        FTR_RESERVE(facts, capacity, *count + PERIODS);
        for (const struct sample *at = link->least; at < link->least + PERIODS; at++)
            if (isfinite(at->lead))
                facts[(*count)++] =
                    (struct ftr_clock_fact){link->ends.from, link->ends.to, at->sent, at->lead};
    }
    FTR_TABLE_FREE(collector.links, free);
    return facts;
}

static void apply(struct ftr_run *run, const struct ftr_correction *hosts)
{
    int64_t earliest = INT64_MAX;
    for (size_t i = 0; i < run->process_count; i++) {
        struct ftr_run_process *process = &run->processes[i];
        const struct ftr_correction *host = &hosts[host_number(run, process)];
        double shift = host->shift + (double)process->offset * host->rate;
        process->offset = ftr_sane_time(process->offset) +
                          (int64_t)fmax(-FTR_LONGEST_TIME, fmin(FTR_LONGEST_TIME, shift));
        process->drift += (1 + process->drift) * host->rate;
        earliest = process->offset < earliest ? process->offset : earliest;
    }
    for (size_t i = 0; i < run->process_count; i++)
        run->processes[i].offset -= earliest;
    run->start_wall_ns += earliest;
}

/* Returns the least lead that is left. Sets `drifts` if it tried rates, and tries none if that is
 * set already. */
static double correct(struct ftr_run *run, bool *drifts)
{
    struct ftr_clock_problem problem = {.host_count = run->host_count};
    struct ftr_clock_fact *facts = gather_facts(run, &problem.fact_count);
    problem.facts = facts;
    problem.hosts = ftr_alloc(run->host_count, sizeof *problem.hosts);
    double lead = ftr_clocks_least_lead(&problem);
    if (lead < 0)
        lead = ftr_clocks_fit_shifts(&problem);
    if (lead < 0 && !*drifts) {
        *drifts = true;
        lead = ftr_clocks_fit_rates(&problem);
    }
    apply(run, problem.hosts);
    free(problem.hosts);
    free(facts);
    return lead;
}

int64_t ftr_clocks_align(struct ftr_run *run)
{
    if (run->host_count < 2 || !run->world_count)
        return 0;
    bool drifts = false;
    double lead = correct(run, &drifts);
    /* At the new rates, other messages may be the fastest of their periods. */
    if (drifts)
        lead = correct(run, &drifts);
    return lead < 0 ? (int64_t)fmin(FTR_LONGEST_TIME, ceil(-lead)) : 0;
}
