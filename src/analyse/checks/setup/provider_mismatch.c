/* setup: processes of one run that opened different providers, which cannot talk to each other. */
#include "analyse/checks/fabric/calls.h"
#include "analyse/findings/tasks.h"
#include "base/table.h"

enum {
    GROUPS_SHOWN = 8
};

struct group {
    char *providers;
    struct ftr_tasks tasks;
    UT_hash_handle hh;
};

static void join(struct group **groups, struct ftr_task *task)
{
    struct ftr_value list = ftr_start_fact(task, "fabric_providers");
    if (list.tag == FTR_VALUE_NULL)
        return;
    const char *providers = ftr_phrase_plain(task, list);
    struct group *group;
    HASH_FIND_STR(*groups, providers, group);
    if (!group) {
        group = ftr_alloc(1, sizeof *group);
        group->providers = ftr_strdup(providers);
        HASH_ADD_KEYPTR(hh, *groups, group->providers, strlen(providers), group);
    }
    ftr_tasks_add(&group->tasks, task);
}

static void free_group(struct group *group)
{
    free(group->providers);
    free(group->tasks.list);
    free(group);
}

static int larger_first(const struct group *left, const struct group *right)
{
    return (left->tasks.count < right->tasks.count) - (left->tasks.count > right->tasks.count);
}

static void report(struct ftr_diagnosis *diagnosis, struct group *groups)
{
    struct ftr_finding *finding = ftr_report(diagnosis, "setup", FTR_NOTE, FTR_CAUSE, 0);
    ftr_finding_line(finding, "the processes do not all use the same libfabric provider");
    unsigned shown = 0;
    for (struct group *group = groups; group && shown++ < GROUPS_SHOWN; group = group->hh.next) {
        struct ftr_rank_list list = {0};
        FTR_EACH_IN (task, &group->tasks) {
            ftr_rank_list_add(&list, task->rank);
            if (group != groups) /* the first is the largest */
                ftr_finding_blame(finding, task);
        }
        const struct ftr_task *first = group->tasks.list[0];
        ftr_finding_line(finding, "%s: %s", group->providers,
                         first->rank < 0 ? ftr_phrase_task(first) : FTR_PHRASE_LIST(list));
        free(list.ranks);
    }
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    struct group *groups = NULL;
    FTR_EACH_TASK (task, diagnosis)
        join(&groups, task);
    HASH_SORT(groups, larger_first);
    if (HASH_COUNT(groups) > 1)
        report(diagnosis, groups);
    FTR_TABLE_FREE(groups, free_group);
}

const struct ftr_check ftr_check_provider_mismatch = {.conclude = conclude};
