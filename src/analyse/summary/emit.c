/* A summary as YAML or JSON. */
#include "analyse/summary/summary.h"
#include "read/render/entry.h"
#include "read/render/render.h"

static void entry_seconds(struct ftr_emitter *emitter, const char *key, uint64_t nanoseconds)
{
    ftr_emit_key(emitter, key);
    ftr_emit_real(emitter, (double)nanoseconds / 1e9);
}

static void entry_ratio(struct ftr_emitter *emitter, const char *key, double ratio)
{
    ftr_emit_key(emitter, key);
    ftr_emit_real(emitter, (double)(int64_t)(ratio * 1e6 + 0.5) / 1e6);
}

static void entry_world(struct ftr_emitter *emitter, const struct ftr_run_process *process)
{
    if (process->world)
        ftr_entry_int(emitter, "world", process->world);
}

static void end_with_sums(struct ftr_emitter *emitter, const struct ftr_sums *sums)
{
    ftr_entry_count(emitter, "count", sums->count);
    entry_seconds(emitter, "seconds", sums->time);
    ftr_entry_count(emitter, "bytes", sums->bytes);
    ftr_emit_end(emitter);
}

static void emit_run(const struct ftr_summary *summary, struct ftr_emitter *emitter)
{
    ftr_entry_map(emitter, "run");
    ftr_entry_string(emitter, "name", summary->sources->run->name);
    ftr_entry_text(emitter, "command", &summary->command);
    ftr_entry_count(emitter, "processes", summary->sources->count);
    ftr_entry_count(emitter, "hosts", summary->sources->run->host_count);
    entry_seconds(emitter, "seconds", (uint64_t)summary->duration);
    ftr_entry_count(emitter, "calls", summary->calls);
    ftr_entry_text(emitter, "mpi", &summary->mpi_library);
    ftr_entry_text(emitter, "libfabric", &summary->fabric_version);
    ftr_entry_text(emitter, "ucx", &summary->ucx_version);
    ftr_emit_end(emitter);
}

static void emit_efficiency(const struct ftr_efficiency *efficiency, struct ftr_emitter *emitter)
{
    ftr_emit_key(emitter, "efficiency");
    if (!efficiency->known) {
        ftr_emit_null(emitter);
        return;
    }
    ftr_emit_map(emitter, FTR_BLOCK);
    entry_ratio(emitter, "parallel", efficiency->parallel);
    entry_ratio(emitter, "load_balance", efficiency->load_balance);
    entry_ratio(emitter, "communication", efficiency->communication);
    entry_ratio(emitter, "serialisation", efficiency->serialisation);
    entry_ratio(emitter, "transfer", efficiency->transfer);
    ftr_emit_end(emitter);
    entry_seconds(emitter, "mpi_run_seconds", (uint64_t)efficiency->run_time);
    entry_seconds(emitter, "critical_path_seconds", (uint64_t)efficiency->critical_path);
}

static void entry_site(struct ftr_emitter *emitter, const struct ftr_run_site *site)
{
    ftr_entry_string(emitter, "call", site->function->name);
    ftr_entry_string(emitter, "at", site->at);
    ftr_entry_string(emitter, "function", site->caller);
    ftr_entry_string(emitter, "name", site->name);
    if (site->through)
        ftr_entry_string(emitter, "through", site->through);
}

static void emit_calls(const struct ftr_catalog *catalog, struct ftr_emitter *emitter, size_t most)
{
    ftr_entry_map(emitter, "calls");
    size_t left = most;
    for (const struct ftr_run_function *function = catalog->functions; function && left;
         function = function->hh.next, left--) {
        ftr_emit_key_text(emitter, function->name, strlen(function->name));
        ftr_emit_map(emitter, FTR_FLOW);
        end_with_sums(emitter, &function->sums);
    }
    ftr_emit_end(emitter);

    ftr_entry_list(emitter, "sites");
    left = most;
    for (const struct ftr_run_site *site = catalog->sites; site && left;
         site = site->hh.next, left--) {
        ftr_emit_map(emitter, FTR_FLOW);
        entry_site(emitter, site);
        end_with_sums(emitter, &site->sums);
    }
    ftr_emit_end(emitter);
}

static void emit_paths(const struct ftr_run_path *path, struct ftr_emitter *emitter, size_t most)
{
    ftr_entry_list(emitter, "paths");
    for (; path && most; path = path->hh.next, most--) {
        struct ftr_frames frames = ftr_run_path_frames(path);
        ftr_emit_map(emitter, FTR_BLOCK);
        ftr_entry_string(emitter, "call", path->site->function->name);
        ftr_emit_key(emitter, "backtrace");
        ftr_render_frames(emitter, &frames, FTR_BLOCK);
        end_with_sums(emitter, &path->sums);
        ftr_frames_free(&frames);
    }
    ftr_emit_end(emitter);
}

static void emit_waits(const struct ftr_wait *wait, struct ftr_emitter *emitter, size_t most)
{
    ftr_entry_list(emitter, "waits");
    for (; wait && wait->count && most; wait = wait->hh.next, most--) {
        ftr_emit_map(emitter, FTR_FLOW);
        entry_site(emitter, wait->key.site);
        ftr_emit_key(emitter, "late_rank");
        if (wait->key.late) {
            ftr_emit_int(emitter, wait->key.late->process->rank);
            entry_world(emitter, wait->key.late->process);
        } else {
            ftr_emit_null(emitter);
        }
        ftr_entry_count(emitter, "count", wait->count);
        entry_seconds(emitter, "seconds", wait->time);
        if (wait->key.unfinished) {
            ftr_emit_key(emitter, "unfinished");
            ftr_emit_bool(emitter, true);
        }
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

static void emit_ranks(const struct ftr_summary *summary, struct ftr_emitter *emitter)
{
    ftr_entry_list(emitter, "ranks");
    for (size_t i = 0; i < summary->sources->count; i++) {
        const struct ftr_rank_summary *rank = &summary->ranks[i];
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_int(emitter, "rank", rank->process->rank);
        entry_world(emitter, rank->process);
        ftr_entry_string(emitter, "host", rank->process->host);
        ftr_entry_count(emitter, "calls", rank->calls);
        ftr_entry_count(emitter, "sent_bytes", rank->sent_bytes);
        ftr_entry_count(emitter, "received_bytes", rank->received_bytes);
        if (rank->measured) {
            entry_seconds(emitter, "useful_seconds", rank->useful);
            entry_seconds(emitter, "mpi_seconds", rank->in_mpi);
            entry_seconds(emitter, "waiting_seconds", rank->waiting);
            entry_seconds(emitter, "kept_waiting_seconds", rank->kept_waiting);
        }
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

static void emit_traffic(const struct ftr_summary *summary, struct ftr_emitter *emitter)
{
    ftr_entry_list(emitter, "traffic");
    for (size_t i = 0; i < summary->sources->count; i++) {
        for (const struct ftr_traffic *traffic = summary->ranks[i].traffic; traffic;
             traffic = traffic->hh.next) {
            ftr_emit_map(emitter, FTR_FLOW);
            ftr_entry_int(emitter, "from", traffic->from->rank);
            ftr_entry_int(emitter, "to", traffic->to);
            entry_world(emitter, traffic->from);
            ftr_entry_count(emitter, "messages", traffic->messages);
            ftr_entry_count(emitter, "bytes", traffic->bytes);
            ftr_emit_end(emitter);
        }
    }
    ftr_emit_end(emitter);
}

static void emit_sizes(const struct ftr_sums *sizes, struct ftr_emitter *emitter)
{
    ftr_entry_list(emitter, "sizes");
    for (unsigned power = 0; power < FTR_SIZE_CLASSES; power++) {
        if (!sizes[power].count)
            continue;
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_count(emitter, "up_to", UINT64_C(1) << power);
        ftr_entry_count(emitter, "messages", sizes[power].count);
        ftr_entry_count(emitter, "bytes", sizes[power].bytes);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

static void emit_fabric(const struct ftr_fabric_summary *fabric, struct ftr_emitter *emitter)
{
    ftr_entry_map(emitter, "fabric");
    ftr_emit_key(emitter, "providers");
    ftr_emit_list(emitter, FTR_FLOW);
    for (size_t i = 0; i < fabric->provider_count; i++)
        ftr_emit_string(emitter, fabric->providers[i]);
    ftr_emit_end(emitter);
    ftr_entry_count(emitter, "transfers", fabric->transfers);
    ftr_entry_count(emitter, "bytes", fabric->bytes);
    ftr_entry_count(emitter, "retries", fabric->retries);
    ftr_entry_count(emitter, "empty_polls", fabric->empty_polls);
    ftr_entry_count(emitter, "completions", fabric->completions);
    ftr_entry_count(emitter, "failed_completions", fabric->failed_completions);
    if (fabric->timed) {
        entry_seconds(emitter, "mean_latency_seconds", fabric->latency / fabric->timed);
        entry_seconds(emitter, "max_latency_seconds", fabric->longest_latency);
    }
    ftr_entry_count(emitter, "registrations", fabric->regions);
    ftr_entry_count(emitter, "registered_bytes", fabric->registered_bytes);
    ftr_entry_count(emitter, "peak_registered_bytes", fabric->most_registered);
    ftr_emit_end(emitter);
}

static void emit_transports(const struct ftr_route *route, struct ftr_emitter *emitter, size_t most)
{
    ftr_entry_list(emitter, "transports");
    for (; route && most--; route = route->hh.next) {
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_string(emitter, "from", route->from);
        ftr_entry_string(emitter, "to", route->to);
        ftr_emit_key(emitter, "to_itself");
        ftr_emit_bool(emitter, route->to_itself);
        ftr_entry_string(emitter, "library", route->library);
        ftr_entry_string(emitter, "transports", route->transports);
        ftr_entry_count(emitter, "transfers", route->transfers);
        ftr_entry_count(emitter, "bytes", route->bytes);
        if (route->unsized)
            ftr_entry_count(emitter, "unsized", route->unsized);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

void ftr_summary_emit(const struct ftr_summary *summary, struct ftr_emitter *emitter, size_t most,
                      bool in_full)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    emit_run(summary, emitter);
    ftr_entry_lines(emitter, "notes", &summary->notes);
    emit_efficiency(&summary->efficiency, emitter);
    emit_calls(&summary->catalog, emitter, most);
    emit_waits(summary->waits, emitter, most);
    if (in_full) {
        emit_paths(summary->catalog.paths, emitter, most);
        emit_ranks(summary, emitter);
        emit_traffic(summary, emitter);
    }
    emit_sizes(summary->sizes, emitter);
    emit_transports(summary->transports, emitter, most);
    if (summary->fabric.used)
        emit_fabric(&summary->fabric, emitter);
    ftr_emit_end(emitter);
}
