#include "record/journal/budget.h"

#include "record/identity/identity.h"
#include "record/journal/memory_limit.h"
#include "record/journal/storage.h"
#include "record/runtime/settings.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define LARGEST_RUN (UINT64_C(32) << 30) /* since quotas cannot be seen */

enum {
    DISK_PARTS = 10,
    MEMORY_PARTS = 50,
    YAML_PARTS = 5,
    YAML_ENDING = 64 << 10, /* for the last calls, which are added past the limit */
};

/* What all processes together may take of one file system. */
struct allowance {
    uint64_t disk, memory;
};

struct ftr_budget ftr_budget;
static struct allowance folder, node = {UINT64_MAX, UINT64_MAX};

static struct allowance measure(int descriptor)
{
    return (struct allowance){MIN(ftr_storage_free(descriptor) / DISK_PARTS, LARGEST_RUN),
                              ftr_storage_is_memory(descriptor) ? ftr_memory_limit() / MEMORY_PARTS
                                                                : UINT64_MAX};
}

/* Slurm lists the counts of all nodes, as in "4(x2),3". The largest is taken for this node. */
static uint32_t ask_launcher_for_node_processes(void)
{
    static const char *const variables[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                            "MV2_COMM_WORLD_LOCAL_SIZE", "PALS_LOCAL_SIZE",
                                            "SLURM_STEP_TASKS_PER_NODE"};
    unsigned long most = 0;
    for (size_t i = 0; i < FTR_COUNT(variables) && !most; i++) {
        for (const char *at = getenv(variables[i]); at; at = strchr(at, ',')) {
            at += *at == ',';
            unsigned long count = strtoul(at, NULL, 10);
            most = MAX(most, count);
        }
    }
    return (uint32_t)MIN(most, UINT32_MAX);
}

uint32_t ftr_budget_recorded_ranks(int world_size)
{
    uint32_t count = 0;
    for (int rank = 0; ftr_settings.ranks && rank < world_size; rank++)
        count += ftr_settings_want_rank(rank);
    return ftr_settings.ranks ? count : (uint32_t)world_size;
}

static void divide(void)
{
    const struct ftr_settings *settings = &ftr_settings;
    uint64_t largest_yaml = settings->yaml ? FTR_DEFAULT_MAX_YAML + YAML_ENDING : 0;
    uint64_t share =
        MIN(folder.disk / ftr_budget.processes, folder.memory / ftr_budget.node_processes);
    share = MIN(share, FTR_DEFAULT_MAX_SIZE + largest_yaml);

    /* The journal gets most of the share, since it stores a call in a fifteenth of the YAML's
     * bytes. */
    uint64_t yaml = share > FTR_DEFAULT_MAX_SIZE + FTR_DEFAULT_MAX_YAML
                        ? largest_yaml
                        : MIN(MAX(share / YAML_PARTS, FTR_LEAST_YAML + YAML_ENDING), largest_yaml);
    uint64_t journal = share - MIN(share, yaml);
    uint64_t on_node = MIN(node.disk, node.memory) / ftr_budget.node_processes;
    journal = MAX(MIN(journal, on_node), FTR_LEAST_JOURNAL);
    ftr_budget.share = journal + yaml;

    ftr_budget.journal = settings->has_max_size ? settings->max_size : journal;
    if (settings->yaml)
        ftr_budget.yaml = settings->has_max_yaml ? settings->max_yaml : yaml - YAML_ENDING;
}

void ftr_budget_start(int in_folder, int local)
{
    const struct ftr_identity *identity = ftr_identity();
    uint32_t processes = ftr_budget_recorded_ranks(MAX(identity->size, identity->job.size));
    folder = measure(in_folder);
    if (local >= 0)
        node = measure(local);
    uint32_t on_node = ask_launcher_for_node_processes();
    ftr_budget.processes = ftr_budget.node_processes = MAX(processes, 1);
    if (on_node)
        ftr_budget.node_processes = MIN(on_node, ftr_budget.processes);
    divide();
}

bool ftr_budget_share_among(uint32_t processes)
{
    if (processes <= ftr_budget.processes)
        return false;
    uint64_t before = ftr_budget.share;
    /* The launcher did not count the additional processes, and they may all be on this node. */
    ftr_budget.node_processes += processes - ftr_budget.processes;
    ftr_budget.processes = processes;
    divide();
    return ftr_budget.share != before;
}
