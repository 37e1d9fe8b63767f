#include "cli/commands/yaml/filter.h"

#include "analyse/replay/catalog.h"

enum {
    KNOWN = 1,
    NAMED = 2,
    HAS_PEER = 4,
    HAS_ENTRIES = 8,
};

static unsigned facts_of(const struct ftr_filter *filter, struct ftr_selection *selection,
                         const struct ftr_function *function)
{
    FTR_RESERVE(selection->facts, selection->capacity, (size_t)function->number + 1);
    uint8_t *facts = &selection->facts[function->number];
    if (FTR_UNLIKELY(!*facts))
        *facts = KNOWN |
                 (!filter->calls || ftr_globs_match(filter->calls, function->name) ? NAMED : 0) |
                 (ftr_field_used_as(function, "peer") ? HAS_PEER : 0) |
                 (ftr_field_used_as(function, "entries") ? HAS_ENTRIES : 0);
    return *facts;
}

static bool has_failed_entry(const struct ftr_item *call)
{
    FTR_EACH (entry, ftr_item_value(call, ftr_field_used_as(call->function, "entries")))
        if (ftr_value_int(ftr_value_get(entry, "err"), 0))
            return true;
    return false;
}

bool ftr_filter_wants(const struct ftr_filter *filter, const struct ftr_run_process *process)
{
    return !filter->ranks.count || ftr_ranks_has(&filter->ranks, process->rank);
}

bool ftr_filter_chooses(const struct ftr_filter *filter, struct ftr_selection *selection,
                        const struct ftr_item *item)
{
    if (item->event) {
        if (filter->errors)
            return ftr_has_word("error crash signal hang dropped", item->event);
        return !filter->calls || ftr_item_is_event(item, "dropped");
    }
    unsigned facts = facts_of(filter, selection, item->function);
    return (facts & NAMED) && (!filter->errors || item->unfinished || ftr_call_failed(item) ||
                               ((facts & HAS_ENTRIES) && has_failed_entry(item)));
}

bool ftr_filter_render(const struct ftr_filter *filter, struct ftr_selection *selection,
                       const struct ftr_item *item, struct ftr_text *out)
{
    if (!ftr_filter_chooses(filter, selection, item))
        return false;
    if (selection->skip) {
        selection->skip -= !item->event;
        return false;
    }
    bool has_peer = !item->event && (selection->facts[item->function->number] & HAS_PEER);
    int peer = has_peer ? ftr_peers_rank(filter->peers, item) : -1;
    ftr_render_new_path(out, filter->syntax, item, &selection->paths);
    ftr_render_item_with_peer(out, filter->syntax, item, peer);
    return true;
}
