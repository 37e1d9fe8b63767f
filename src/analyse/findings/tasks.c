#include "analyse/findings/tasks.h"

#include "analyse/findings/phrases.h"
#include <stdlib.h>

enum {
    MAX_PLACES = 4
};

const char *ftr_phrase_whereabouts(const struct ftr_diagnosis *diagnosis,
                                   const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    if (outcome->inside.function)
        return ftr_phrase("in %s", ftr_phrase_call(task, &outcome->inside));
    if (outcome->poll.function)
        return ftr_phrase("in %s", ftr_phrase_call(task, &outcome->poll));
    if (!outcome->last.function)
        return "outside MPI";
    return ftr_phrase("%s %s", ftr_task_is_partial(task) ? "some time after" : "outside MPI, after",
                      ftr_phrase_call(task, &outcome->last));
}

void ftr_tell_whereabouts(const struct ftr_diagnosis *diagnosis, struct ftr_finding *finding,
                          struct ftr_task *const *tasks, size_t count, const char *one_verb,
                          const char *many_verb)
{
    struct {
        char *place;
        struct ftr_rank_list list;
    } groups[MAX_PLACES + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        const char *place = ftr_phrase_whereabouts(diagnosis, tasks[index]);
        if (tasks[index]->world != finding->world)
            place = ftr_phrase("%s (world %d)", place, tasks[index]->world);
        size_t at = 0;
        while (at < MAX_PLACES && groups[at].place && strcmp(groups[at].place, place) != 0)
            at++;
        if (!groups[at].place)
            groups[at].place = ftr_strdup(at < MAX_PLACES ? place : "in other places");
        ftr_rank_list_add(&groups[at].list, tasks[index]->rank);
    }
    for (size_t at = 0; at <= MAX_PLACES && groups[at].place; at++) {
        ftr_finding_line(finding, "%s %s, %s", FTR_PHRASE_LIST(groups[at].list),
                         groups[at].list.count == 1 ? one_verb : many_verb, groups[at].place);
        free(groups[at].place);
        free(groups[at].list.ranks);
    }
}

void ftr_tasks_add(struct ftr_tasks *tasks, struct ftr_task *task)
{
    FTR_RESERVE(tasks->list, tasks->capacity, tasks->count + 1);
    tasks->list[tasks->count++] = task;
}

const char *ftr_blame_tasks(struct ftr_finding *finding, const struct ftr_tasks *tasks)
{
    FTR_EACH_IN (task, tasks)
        ftr_finding_blame(finding, task);
    return tasks->count == 1 ? ftr_phrase_task(tasks->list[0])
                             : ftr_phrase_ranks(finding->ranks, finding->rank_count);
}

static const char *host_of(const struct ftr_task *task)
{
    return ftr_reader_process(task->reader)->host;
}

const char *ftr_common_host(const struct ftr_tasks *tasks)
{
    for (size_t index = 1; index < tasks->count; index++)
        if (strcmp(host_of(tasks->list[index]), host_of(tasks->list[0])) != 0)
            return NULL;
    return host_of(tasks->list[0]);
}

bool ftr_is_whole_host(const struct ftr_diagnosis *diagnosis, const struct ftr_tasks *tasks)
{
    const char *host = ftr_common_host(tasks);
    size_t there = 0, ranks = 0;
    if (!host)
        return false;
    FTR_EACH_TASK (task, diagnosis) {
        ranks += task->rank >= 0;
        there += task->rank >= 0 && strcmp(host_of(task), host) == 0;
    }
    return ranks > there && there == tasks->count;
}

void ftr_tell_of_lost_host(struct ftr_finding *finding)
{
    ftr_finding_line(finding, "no rank of that host was heard from again: it may be down, "
                              "frozen or cut off from the run's folder");
}
