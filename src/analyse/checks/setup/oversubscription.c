/* setup: a host with more ranks than the cores that they may use. That makes a job slow, so it is
 * left out beside an error. */
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include "base/settings/options.h"
#include <inttypes.h>
#include <stdlib.h>

struct host {
    struct ftr_ranks cpus;
    struct ftr_tasks ranks;
    bool is_unsure;
};

static void join_host(struct ftr_intmap *hosts, struct ftr_task *task)
{
    const struct ftr_process *process = ftr_reader_process(task->reader);
    struct host *host = ftr_intmap_obtain(
        hosts, ftr_mix(ftr_text_key(process->host), (uint64_t)task->world), sizeof(*host));
    char *cpus = ftr_value_text(ftr_start_fact(task, "cpus"));
    host->is_unsure |= !cpus || !ftr_parse_ranks(cpus, &host->cpus);
    free(cpus);
    ftr_tasks_add(&host->ranks, task);
}

static void report(struct ftr_diagnosis *diagnosis, const struct host *host)
{
    const struct ftr_task *first = host->ranks.list[0];
    uint64_t cores = ftr_ranks_size(&host->cpus);
    if (host->is_unsure || host->ranks.count <= cores)
        return;
    struct ftr_finding *finding =
        ftr_report(diagnosis, "setup", FTR_NOTE, FTR_FAULT,
                   ftr_mix(ftr_text_key("oversubscription"), (uint64_t)first->world));
    ftr_blame_tasks(finding, &host->ranks);
    finding->tell_count = finding->is_aside = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "more ranks than cores: %zu ranks share %s on %s", host->ranks.count,
                     ftr_phrase_count(cores, "core"), ftr_phrase_host(first));
    int64_t online = ftr_value_int(ftr_start_fact(first, "online_cpus"), 0);
    if (online > (int64_t)cores)
        ftr_finding_line(
            finding, "the host has %" PRId64 ", but binding keeps the ranks off the rest", online);
    ftr_finding_line(finding, "a rank that waits in MPI spins, and slows those that it waits for");
}

static void free_host(void *pointer)
{
    struct host *host = pointer;
    ftr_ranks_free(&host->cpus);
    free(host->ranks.list);
    free(host);
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    if (ftr_reported(diagnosis, NULL, FTR_ERROR))
        return;
    struct ftr_intmap hosts = {0};
    FTR_EACH_TASK (task, diagnosis)
        if (task->rank >= 0)
            join_host(&hosts, task);
    const struct host *host;
    for (uint32_t at = 0; (host = ftr_intmap_next(&hosts, &at));)
        report(diagnosis, host);
    ftr_intmap_clear(&hosts, free_host);
}

const struct ftr_check ftr_check_oversubscription = {.conclude = conclude};
