/* busy-close: fi_close met -FI_EBUSY, and the object was never closed after all. */
#include "analyse/checks/fabric/calls.h"
#include "base/table.h"

enum {
    SITES_SHOWN = 8,
    NAMES_SHOWN = 4,
};

struct refusal {
    struct {
        uint64_t task, type, name;
    } key;
    struct ftr_item *call; /* the last */
    UT_hash_handle hh;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct refusal *refusals;
};

static void free_refusal(struct refusal *refusal)
{
    free(refusal->call);
    free(refusal);
}

static void see_fabric(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    if (!strstr(call->function->roles, "fi-close") || call->unfinished)
        return;
    struct ftr_value fid = ftr_call_value(call, "fid");
    uint64_t key[] = {task->index, (uintptr_t)fid.type, fid.word};
    struct refusal *refusal;
    HASH_FIND(hh, state->refusals, key, sizeof key, refusal);
    if (refusal) {
        HASH_DEL(state->refusals, refusal);
        free_refusal(refusal);
    }
    if (ftr_value_is(ftr_call_value(call, "ret"), "-FI_EBUSY")) {
        refusal = ftr_alloc(1, sizeof *refusal);
        memcpy(&refusal->key, key, sizeof key);
        refusal->call = ftr_item_copy(call);
        HASH_ADD(hh, state->refusals, key, sizeof key, refusal);
    }
}

static uint64_t site_of(struct ftr_value child)
{
    return (uint64_t)ftr_value_int(ftr_value_get(child, "at"), 0);
}

static bool is_same_line(const struct ftr_task *task, uint64_t left, uint64_t right)
{
    return ftr_site_key(task, left) == ftr_site_key(task, right);
}

static void list_children_of_site(struct ftr_finding *finding, const struct ftr_task *task,
                                  struct ftr_value children, uint64_t site)
{
    unsigned count = 0;
    ftr_finding_line(finding, "still open:");
    FTR_EACH (child, children) {
        if (!is_same_line(task, site_of(child), site) || ++count > NAMES_SHOWN)
            continue;
        ftr_finding_add(finding, "%s %s", count > 1 ? "," : "",
                        ftr_phrase_plain(task, ftr_value_get(child, "name")));
        int64_t bytes = ftr_value_int(ftr_value_get(child, "len"), -1);
        if (bytes >= 0)
            ftr_finding_add(finding, " (key %s, %s)",
                            ftr_phrase_plain(task, ftr_value_get(child, "key")),
                            ftr_phrase_count((uint64_t)bytes, "byte"));
        if (ftr_value_is(ftr_value_get(child, "relation"), "bound"))
            ftr_finding_add(finding, " (bound to it)");
    }
    if (count > NAMES_SHOWN)
        ftr_finding_add(finding, " and %u more", count - NAMES_SHOWN);
    const char *maker = ftr_finding_call(finding, task, site);
    if (maker)
        ftr_finding_add(finding, ", from %s", maker);
}

static void describe(struct ftr_finding *finding, const struct ftr_task *task,
                     const struct ftr_item *call)
{
    int64_t count = ftr_value_int(ftr_call_value(call, "child_count"), 0);
    ftr_finding_line(finding, "%s could not close %s at %s: ", ftr_phrase_task(task),
                     ftr_phrase_plain(task, ftr_call_value(call, "fid")),
                     ftr_finding_site(finding, task, call->site));
    if (count > 0)
        ftr_finding_add(finding, "it is in use by %s", ftr_phrase_count((uint64_t)count, "object"));
    else
        ftr_finding_add(finding, "it is busy, though no traced object uses it");
    struct ftr_value children = ftr_call_value(call, "children");
    uint64_t shown[SITES_SHOWN];
    size_t shown_count = 0;
    FTR_EACH (child, children) {
        size_t index = 0;
        while (index < shown_count && !is_same_line(task, shown[index], site_of(child)))
            index++;
        if (index == shown_count && index < SITES_SHOWN)
            list_children_of_site(finding, task, children, shown[shown_count++] = site_of(child));
    }
}

static void conclude(void *self)
{
    const struct state *state = self;
    for (const struct refusal *refusal = state->refusals; refusal; refusal = refusal->hh.next) {
        struct ftr_task *task = ftr_task_at(state->diagnosis, refusal->key.task);
        const struct ftr_item *call = refusal->call;
        enum ftr_severity severity = FTR_ERROR;
        if (ftr_ended_well(state->diagnosis, task) || task->has_gap ||
            ftr_ending_of(state->diagnosis, task) == FTR_RUNNING)
            severity = call->in ? FTR_NOTE : FTR_WARNING;
        struct ftr_finding *finding = ftr_report(state->diagnosis, "busy-close", severity,
                                                 FTR_FAULT, ftr_site_key(task, call->site));
        ftr_finding_blame(finding, task);
        ftr_finding_time(finding, task, call->t);
        ftr_finding_site(finding, task, call->site);
        if (finding->count == 1)
            describe(finding, task, call);
    }
}

static void release(void *self)
{
    struct state *state = self;
    FTR_TABLE_FREE(state->refusals, free_refusal);
}

const struct ftr_check ftr_check_busy_close = {
    .size = sizeof(struct state),
    .watch = {.layer = "fabric", .layer_call = see_fabric},
    .conclude = conclude,
    .release = release,
};
