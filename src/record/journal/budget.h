/* The default budget: what a run's files may take, and this process's share of that. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>

/* When other programs fill the disk, the trace takes less space in these steps. Each step comes
 * once the free space is less than this multiple of what the run holds. */
enum {
    FTR_YAML_STOPS = 4,
    FTR_JOURNAL_STOPS = 2,
    FTR_TRACE_SHRINKS = 1,
};

struct ftr_budget {
    uint64_t share;         /* this process's part of the run's budget, in bytes */
    uint64_t journal, yaml; /* limits in bytes, from the share or the settings; 0 for no YAML */
    uint32_t processes, node_processes; /* that share the run's folder, and this node */
};

extern FTR_EXPORT struct ftr_budget ftr_budget;

/* Measures the file systems of two open files and sets the limits. `local` is the node-local
 * journal, or -1. */
void ftr_budget_start(int in_folder, int local);

/* Lowers the limits if the run has more processes than was known. True if the share changed. Only
 * for the live thread. */
FTR_EXPORT bool ftr_budget_share_among(uint32_t processes);

/* How many ranks of a world of that size are recorded. */
FTR_EXPORT uint32_t ftr_budget_recorded_ranks(int world_size);
