#include "analyse/summary/summary.h"

#include "analyse/summary/dependencies.h"
#include "analyse/summary/late_returns.h"
#include "analyse/summary/path.h"
#include "analyse/summary/totals.h"
#include "analyse/summary/unfinished.h"
#include "read/render/render.h"
#include <inttypes.h>

static const struct ftr_local_site *
count_call(struct ftr_summary *summary, const struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_local_site *local =
        ftr_catalog_find(&summary->catalog, task, call->function, call->site);
    struct ftr_rank_summary *rank = &summary->ranks[task->index];
    if (FTR_UNLIKELY(call->order < rank->counts_from)) {
        rank->uncounted += call->repeat;
        return local;
    }
    struct ftr_sums *sums = &local->path->sums;
    sums->count += call->repeat;
    sums->time += (uint64_t)ftr_sane_time(call->dur);
    sums->bytes += ftr_call_bytes(local, call);
    rank->calls += call->repeat;
    return local;
}

static void on_returned(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_summary *summary = self;
    ftr_path_add_call(summary->path, task, call, count_call(summary, task, call)->site);
}

static void on_layer_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_summary *summary = self;
    const struct ftr_local_site *local = count_call(summary, task, call);
    if (local->site->function->is_fabric)
        ftr_fabric_summary_add(&summary->fabric, task, call, local);
}

/* What a posted receive got is known only now, and counts for the call that posted it. */
static void on_completed(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    struct ftr_summary *summary = self;
    if (op->kind != FTR_OP_RECEIVE || op->cancelled || op->received <= 0 ||
        call->order < summary->ranks[op->task->index].counts_from)
        return;
    summary->ranks[op->task->index].received_bytes += (uint64_t)op->received;
    if (!op->blocking && op->start.function)
        ftr_catalog_find(&summary->catalog, op->task, op->start.function, op->start.site)
            ->path->sums.bytes += (uint64_t)op->received;
}

static void on_message(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    struct ftr_summary *summary = self;
    if (!send || !send->start.function)
        return;
    if (!receive && (send->cancelled || send->failed || (send->blocking && !send->done)))
        return;
    struct ftr_rank_summary *rank = &summary->ranks[send->task->index];
    if (rank->counts_from && send->start.exit < rank->counts_from)
        return;
    uint64_t bytes = (uint64_t)ftr_later(send->data.bytes, 0);
    struct ftr_sums *size = &summary->sizes[ftr_size_class(bytes)];
    size->count++;
    size->bytes += bytes;
    rank->sent_bytes += bytes;
    if (send->peer < 0)
        return;
    struct ftr_traffic *traffic = ftr_traffic_to(rank, send->peer);
    traffic->messages++;
    traffic->bytes += bytes;
}

static void note_ranks(struct ftr_summary *summary, struct ftr_ranks *ranks, const char *what)
{
    if (ranks->count) {
        ftr_text_put(&summary->notes, ftr_ranks_size(ranks) > 1 ? "Ranks " : "Rank ");
        ftr_ranks_print(&summary->notes, ranks, 6);
        ftr_text_printf(&summary->notes, ": %s\n", what);
    }
    ftr_ranks_free(ranks);
}

static void note_oversubscription(struct ftr_summary *summary)
{
    const struct ftr_sources *sources = summary->sources;
    int64_t *ranks = ftr_alloc(sources->run->host_count, sizeof *ranks);
    for (size_t i = 0; i < sources->count; i++)
        ranks[sources->processes[i]->host_index] += sources->processes[i]->rank >= 0;
    for (size_t i = 0; i < sources->count; i++) {
        const struct ftr_run_process *process = sources->processes[i];
        struct ftr_value start = ftr_reader_process(sources->readers[i])->start;
        int64_t cpus = ftr_value_int(ftr_value_get(start, "online_cpus"), INT64_MAX);
        if (ranks[process->host_index] <= cpus)
            continue;
        ftr_text_printable(&summary->notes, process->host, strlen(process->host));
        ftr_text_printf(&summary->notes,
                        " ran %ld ranks on %ld CPUs, so times include waiting for a CPU.\n",
                        (long)ranks[process->host_index], (long)cpus);
        break;
    }
    free(ranks);
}

static void note_gaps(struct ftr_summary *summary)
{
    struct ftr_ranks cut = {0}, whole = {0};
    bool unranked_gap = false;
    uint64_t uncounted = 0;
    for (size_t i = 0; i < summary->sources->count; i++) {
        const struct ftr_task *task = ftr_replay_task(summary->replay, i);
        const struct ftr_rank_summary *rank = &summary->ranks[i];
        if (!task->has_gap && !rank->has_dropped)
            continue;
        bool is_whole = ftr_totals_are_whole(rank);
        if (task->rank >= 0)
            ftr_ranks_add(is_whole ? &whole : &cut, task->rank, task->rank);
        unranked_gap |= task->rank < 0 && !is_whole;
        uncounted += (uint64_t)ftr_later((int64_t)rank->uncounted, 0);
    }
    note_ranks(summary, &whole,
               "old calls were dropped, but still count by call, site, path and peer.\n"
               "Other figures are of the calls that remain, and efficiencies unknown.");
    note_ranks(summary, &cut,
               "calls were dropped, so sums are partial and efficiencies unknown. "
               "`fitrace diagnose` says why.");
    if (unranked_gap)
        ftr_text_put(&summary->notes, "A process with no rank dropped calls: sums are partial.\n");
    if (uncounted)
        ftr_text_printf(&summary->notes, "The sums lack %" PRIu64 " or more calls.\n", uncounted);
}

static void note_limits(struct ftr_summary *summary)
{
    struct ftr_ranks filtered = {0}, threaded = {0}, unended = {0};
    const struct ftr_sources *sources = summary->sources;
    for (size_t i = 0; i < sources->count; i++) {
        const struct ftr_task *task = ftr_replay_task(summary->replay, i);
        if (task->rank < 0)
            continue;
        if (task->filtered)
            ftr_ranks_add(&filtered, task->rank, task->rank);
        if (task->threaded)
            ftr_ranks_add(&threaded, task->rank, task->rank);
        if (ftr_reader_process(task->reader)->state != FTR_STATE_ENDED)
            ftr_ranks_add(&unended, task->rank, task->rank);
    }
    ftr_text_add(&summary->notes, sources->gaps.data, sources->gaps.size);
    note_gaps(summary);
    note_ranks(summary, &filtered, "calls left out by FITRACE_CALLS count as time outside MPI.");
    note_ranks(summary, &threaded, "several threads call MPI; times are of the one most in MPI.");
    note_ranks(summary, &unended,
               "still running or cut short; times run to the last sign of life.");
    if (summary->efficiency.is_stuck)
        ftr_text_put(&summary->notes,
                     "Much of the time went to waits that did not end, so there are "
                     "no efficiencies. Try `fitrace diagnose`.\n");
    if (sources->run->world_count > 1)
        ftr_text_put(&summary->notes, "The efficiencies are of the first world alone.\n");
}

static int longer_first(uint64_t one, uint64_t other)
{
    return (one < other) - (one > other);
}

/* For functions, sites and paths. */
#define LONGER_SUM_FIRST(one, other) longer_first((one)->sums.time, (other)->sums.time)

static int compare_waits(struct ftr_wait *one, struct ftr_wait *other)
{
    return longer_first(one->time, other->time);
}

static int compare_traffic(struct ftr_traffic *one, struct ftr_traffic *other)
{
    return one->to - other->to;
}

void ftr_summary_finish(struct ftr_summary *summary)
{
    for (struct ftr_run_path *path = summary->catalog.paths; path; path = path->hh.next) {
        ftr_sums_add(&path->site->sums, &path->sums);
        ftr_sums_add(&path->site->function->sums, &path->sums);
        summary->calls += path->sums.count;
    }
    for (struct ftr_wait *wait = summary->waits; wait; wait = wait->hh.next)
        if (wait->key.late)
            wait->key.late->kept_waiting += wait->time;
    for (size_t i = 0; i < summary->sources->count; i++) {
        const struct ftr_task *task = ftr_replay_task(summary->replay, i);
        int64_t end = ftr_reader_process(task->reader)->last_seen;
        summary->duration =
            ftr_later(summary->duration, ftr_sources_time(summary->sources, task, end));
        HASH_SORT(summary->ranks[i].traffic, compare_traffic);
    }
    HASH_SORT(summary->catalog.functions, LONGER_SUM_FIRST);
    HASH_SORT(summary->catalog.sites, LONGER_SUM_FIRST);
    HASH_SORT(summary->catalog.paths, LONGER_SUM_FIRST);
    HASH_SORT(summary->waits, compare_waits);
    summary->transports = ftr_routes_list(summary->routes);
    ftr_path_finish(summary->path);
    note_limits(summary);
    note_oversubscription(summary);
}

static void keep_first_fact(struct ftr_text *text, struct ftr_reader *reader, const char *key)
{
    struct ftr_value fact = ftr_value_get(ftr_reader_process(reader)->start, key);
    if (text->size || fact.tag == FTR_VALUE_NULL)
        return;
    FTR_EACH (word, fact) {
        ftr_text_put(text, text->size ? " " : "");
        ftr_render_plain(text, reader, word);
    }
    if (!text->size)
        ftr_render_plain(text, reader, fact);
}

struct ftr_summary *ftr_summary_new(const struct ftr_sources *sources, struct ftr_replay *replay)
{
    struct ftr_summary *summary = ftr_alloc(1, sizeof *summary);
    summary->sources = sources;
    summary->replay = replay;
    summary->ranks = ftr_alloc(sources->count, sizeof *summary->ranks);
    for (size_t i = 0; i < sources->count; i++) {
        summary->ranks[i].process = sources->processes[i];
        keep_first_fact(&summary->command, sources->readers[i], "command");
        keep_first_fact(&summary->mpi_library, sources->readers[i], "mpi_library");
        keep_first_fact(&summary->fabric_version, sources->readers[i], "libfabric");
        keep_first_fact(&summary->ucx_version, sources->readers[i], "ucx");
    }
    ftr_catalog_init(&summary->catalog, sources->count);
    ftr_fabric_summary_init(&summary->fabric, sources->readers, sources->count);
    ftr_summary_add_saved(summary);
    summary->routes = ftr_routes_new(replay, true);
    summary->path = ftr_path_new(summary, replay);
    ftr_dependencies_observe(summary, replay);
    ftr_late_returns_observe(summary, replay);
    ftr_unfinished_observe(summary, replay);
    ftr_replay_observe(replay, &(struct ftr_observer){
                                   .self = summary,
                                   .event = ftr_summary_see_event,
                                   .returned = on_returned,
                                   .layer_call = on_layer_call,
                                   .completed = on_completed,
                                   .message_settled = on_message,
                               });
    return summary;
}

void ftr_summary_free(struct ftr_summary *summary)
{
    ftr_path_free(summary->path);
    for (size_t i = 0; i < summary->sources->count; i++)
        FTR_TABLE_FREE(summary->ranks[i].traffic, free);
    FTR_TABLE_FREE(summary->waits, free);
    ftr_fabric_summary_free(&summary->fabric);
    ftr_catalog_free(&summary->catalog);
    ftr_text_free(&summary->command);
    ftr_text_free(&summary->mpi_library);
    ftr_text_free(&summary->fabric_version);
    ftr_text_free(&summary->ucx_version);
    ftr_routes_free(summary->routes);
    ftr_text_free(&summary->notes);
    free(summary->ranks);
    free(summary);
}
