#include "analyse/summary/totals.h"

#include "analyse/roles/shape.h"
#include "read/totals/adder.h"

static void add_totals(struct ftr_summary *summary, const struct ftr_task *task,
                       const struct ftr_totals *totals)
{
    struct ftr_rank_summary *rank = &summary->ranks[task->index];
    rank->calls += totals->calls;
    rank->received_bytes += totals->received_bytes;
    for (uint32_t site = 1; site < totals->site_capacity; site++) {
        const struct ftr_site_total *total = &totals->sites[site];
        if (!total->count && !total->bytes)
            continue;
        const struct ftr_function *function = ftr_reader_site_function(task->reader, site);
        ftr_sums_add(&ftr_catalog_find(&summary->catalog, task, function, site)->path->sums,
                     &(struct ftr_sums){total->count, total->bytes, total->time});
    }
    for (size_t size = 0; size < FTR_SIZE_CLASSES; size++) {
        summary->sizes[size].count += totals->sizes[size].count;
        summary->sizes[size].bytes += totals->sizes[size].bytes;
        rank->sent_bytes += totals->sizes[size].bytes;
    }
    const struct ftr_peer_total *peer;
    for (uint32_t at = 0; (peer = ftr_intmap_next(&totals->peers, &at));) {
        struct ftr_traffic *traffic = ftr_traffic_to(rank, peer->rank);
        traffic->messages += peer->sent.count;
        traffic->bytes += peer->sent.bytes;
    }
}

void ftr_summary_add_saved(struct ftr_summary *summary)
{
    for (size_t i = 0; i < summary->sources->count; i++) {
        const struct ftr_task *task = ftr_replay_task(summary->replay, i);
        struct ftr_rank_summary *rank = &summary->ranks[i];
        struct ftr_totals totals = ftr_totals_load(task->reader);
        add_totals(summary, task, &totals);
        rank->counts_from = totals.until;
        rank->uncounted = -totals.calls;
        rank->lacks_more = totals.has_gaps;
        ftr_totals_free(&totals);
    }
}

/* A gap with no count lost only events, unless it is damage or lies after the totals. */
void ftr_summary_see_event(void *summary, struct ftr_task *task, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "dropped"))
        return;
    struct ftr_rank_summary *rank = &((struct ftr_summary *)summary)->ranks[task->index];
    uint64_t calls = (uint64_t)ftr_key_int(event->body, "calls", 0);
    rank->has_dropped = true;
    rank->uncounted += calls;
    rank->lacks_more |= !calls && (event->order >= rank->counts_from ||
                                   ftr_value_is(ftr_value_get(event->body, "reason"), "damaged"));
}

bool ftr_totals_are_whole(const struct ftr_rank_summary *rank)
{
    return rank->counts_from && (int64_t)rank->uncounted <= 0 && !rank->lacks_more;
}

static void add_up_task(struct ftr_summary *summary, struct ftr_task *task,
                        const struct ftr_observer *also)
{
    struct ftr_rank_summary *rank = &summary->ranks[task->index];
    struct ftr_totals totals = {.until = rank->counts_from};
    struct ftr_adder *adder = ftr_adder_new(&totals);
    for (const struct ftr_item *item; (item = ftr_reader_next(task->reader));) {
        ftr_adder_see(adder, item);
        if (!item->function) {
            ftr_summary_see_event(summary, task, item);
            continue;
        }
        rank->uncounted += item->order < rank->counts_from ? item->repeat : 0;
        const struct ftr_local_site *local =
            ftr_catalog_find(&summary->catalog, task, item->function, item->site);
        if (local->site->function->is_fabric)
            ftr_fabric_summary_add(&summary->fabric, task, item, local);
        also->returned(also->self, task, item);
    }
    add_totals(summary, task, &totals);
    ftr_adder_free(adder);
    ftr_totals_free(&totals);
}

void ftr_summary_add_up(struct ftr_summary *summary, const struct ftr_observer *also)
{
    for (size_t i = 0; i < summary->sources->count; i++)
        add_up_task(summary, ftr_replay_task(summary->replay, i), also);
    ftr_text_put(&summary->notes, "Leave out --quick for efficiencies, waits and times by rank.\n");
}
