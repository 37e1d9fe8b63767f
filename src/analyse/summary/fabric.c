#include "analyse/summary/fabric.h"

#include "analyse/fabric/handle_key.h"
#include "analyse/replay/sources.h"
#include "base/intmap.h"

/* The memory that one process has registered. */
struct ftr_registrations {
    struct ftr_intmap regions; /* the bytes of each, by its handle */
    uint64_t bytes;
};

static void add_provider(struct ftr_fabric_summary *fabric, struct ftr_value provider)
{
    if (provider.tag != FTR_VALUE_STRING)
        return;
    for (size_t i = 0; i < fabric->provider_count; i++)
        if (ftr_value_is(provider, fabric->providers[i]))
            return;
    FTR_RESERVE(fabric->providers, fabric->provider_capacity, fabric->provider_count + 1);
    fabric->providers[fabric->provider_count++] =
        ftr_copy(provider.at, (size_t)(provider.end - provider.at));
}

void ftr_fabric_summary_init(struct ftr_fabric_summary *fabric, struct ftr_reader *const *readers,
                             size_t count)
{
    *fabric = (struct ftr_fabric_summary){.tasks = ftr_alloc(count, sizeof *fabric->tasks),
                                          .task_count = count};
    for (size_t i = 0; i < count; i++) {
        struct ftr_value start = ftr_reader_process(readers[i])->start;
        FTR_EACH (provider, ftr_value_get(start, "fabric_providers"))
            add_provider(fabric, provider);
    }
}

static void add_entries(struct ftr_fabric_summary *fabric, const struct ftr_item *call,
                        struct ftr_value entries)
{
    FTR_EACH (entry, entries) {
        if (ftr_value_get(entry, "event").tag != FTR_VALUE_NULL)
            continue;
        fabric->completions++;
        fabric->failed_completions += ftr_value_int(ftr_value_get(entry, "err"), 0) != 0;
        struct ftr_value ticks = ftr_value_get(entry, "latency");
        if (ticks.tag != FTR_VALUE_WORD)
            continue;
        uint64_t latency = (uint64_t)ftr_sane_time(ftr_reader_duration(call->reader, ticks.word));
        fabric->timed++;
        fabric->latency += latency;
        if (latency > fabric->longest_latency)
            fabric->longest_latency = latency;
    }
}

static uint64_t key_of(const struct ftr_item *call, const char *use)
{
    return ftr_handle_key(call, ftr_item_value(call, ftr_field_used_as(call->function, use)));
}

static void add_region(struct ftr_fabric_summary *fabric, struct ftr_registrations *task,
                       const struct ftr_item *call, uint64_t bytes)
{
    *(uint64_t *)ftr_intmap_obtain(&task->regions, key_of(call, "made"), sizeof bytes) = bytes;
    task->bytes += bytes;
    fabric->regions++;
    fabric->registered_bytes += bytes;
    if (task->bytes > fabric->most_registered)
        fabric->most_registered = task->bytes;
}

static void close_region(struct ftr_registrations *task, const struct ftr_item *call)
{
    uint64_t *bytes = ftr_intmap_take(&task->regions, key_of(call, "object"));
    task->bytes -= bytes ? *bytes : 0;
    free(bytes);
}

void ftr_fabric_summary_add(struct ftr_fabric_summary *fabric, const struct ftr_task *task,
                            const struct ftr_item *call, const struct ftr_local_site *site)
{
    const struct ftr_run_function *function = site->site->function;
    fabric->used = true;
    if (call->fruitless) {
        *(function->transfers ? &fabric->retries : &fabric->empty_polls) += call->repeat;
    } else if (call->unfinished || ftr_call_failed(call)) {
        return;
    } else if (function->transfers) {
        fabric->transfers++;
        fabric->bytes += ftr_call_bytes(site, call);
    } else if (site->entries) {
        add_entries(fabric, call, ftr_item_value(call, site->entries));
    } else if (function->registers) {
        add_region(fabric, &fabric->tasks[task->index], call, ftr_call_bytes(site, call));
    } else if (function->closes) {
        close_region(&fabric->tasks[task->index], call);
    }
}

void ftr_fabric_summary_free(struct ftr_fabric_summary *fabric)
{
    for (size_t i = 0; i < fabric->task_count; i++)
        ftr_intmap_clear(&fabric->tasks[i].regions, free);
    for (size_t i = 0; i < fabric->provider_count; i++)
        free(fabric->providers[i]);
    free(fabric->providers);
    free(fabric->tasks);
}
