/* setup: processes of one run that opened different providers, which cannot talk to each other. */
#include "analyse/checks/fabric/calls.h"
#include "base/table.h"

enum {
    GROUPS_SHOWN = 8
};

struct group {
    char *providers;
    const struct ftr_task *first;
    int *ranks;
    size_t count, capacity;
    UT_hash_handle hh;
};

struct state {
    struct ftr_diagnosis *diagnosis;
};

static void join(struct group **groups, const struct ftr_task *task)
{
    struct ftr_value start = ftr_reader_process(task->reader)->start;
    struct ftr_value list = ftr_value_get(start, "fabric_providers");
    if (list.tag == FTR_VALUE_NULL)
        return;
    const char *providers = ftr_phrase_plain(task, list);
    struct group *group;
    HASH_FIND_STR(*groups, providers, group);
    if (!group) {
        group = ftr_alloc(1, sizeof *group);
        *group = (struct group){.providers = ftr_strdup(providers), .first = task};
        HASH_ADD_KEYPTR(hh, *groups, group->providers, strlen(providers), group);
    }
    FTR_RESERVE(group->ranks, group->capacity, group->count + 1);
    group->ranks[group->count++] = task->rank;
}

static void free_group(struct group *group)
{
    free(group->providers);
    free(group->ranks);
    free(group);
}

static int larger_first(const struct group *left, const struct group *right)
{
    return (left->count < right->count) - (left->count > right->count);
}

static void report(struct ftr_diagnosis *diagnosis, struct group *groups)
{
    struct ftr_finding *finding = ftr_report(diagnosis, "setup", FTR_NOTE, FTR_CAUSE, 0);
    ftr_finding_line(finding, "the processes do not all use the same libfabric provider");
    unsigned shown = 0;
    for (struct group *group = groups; group && shown++ < GROUPS_SHOWN; group = group->hh.next) {
        ftr_finding_line(finding, "%s: %s", group->providers,
                         group->first->rank < 0 ? ftr_phrase_task(group->first)
                                                : ftr_phrase_ranks(group->ranks, group->count));
        /* The odd ones out are those outside the largest group. */
        for (size_t i = 0; group != groups && i < group->count; i++) {
            struct ftr_task task = *group->first;
            task.rank = group->ranks[i];
            ftr_finding_blame(finding, &task);
        }
    }
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ((struct state *)self)->diagnosis;
    struct group *groups = NULL;
    for (size_t i = 0; i < ftr_task_count(diagnosis); i++)
        join(&groups, ftr_task_at(diagnosis, i));
    HASH_SORT(groups, larger_first);
    if (HASH_COUNT(groups) > 1)
        report(diagnosis, groups);
    FTR_TABLE_FREE(groups, free_group);
}

const struct ftr_check ftr_check_provider_mismatch = {.size = sizeof(struct state),
                                                      .conclude = conclude};
