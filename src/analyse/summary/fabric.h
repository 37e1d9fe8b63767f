/* The libfabric part of a summary. */
#pragma once

#include "analyse/replay/catalog.h"

struct ftr_fabric_summary {
    bool used;
    char **providers;
    size_t provider_count, provider_capacity;
    uint64_t transfers, bytes, retries, empty_polls;
    uint64_t completions, failed_completions;
    uint64_t timed, latency, longest_latency; /* of the completions whose post is known */
    uint64_t regions, registered_bytes;
    uint64_t most_registered; /* bytes at one time in one process */
    struct ftr_registrations *tasks;
    size_t task_count;
};

void ftr_fabric_summary_init(struct ftr_fabric_summary *fabric, struct ftr_reader *const *readers,
                             size_t count);
void ftr_fabric_summary_add(struct ftr_fabric_summary *fabric, const struct ftr_task *task,
                            const struct ftr_item *call, const struct ftr_local_site *site);
void ftr_fabric_summary_free(struct ftr_fabric_summary *fabric);
