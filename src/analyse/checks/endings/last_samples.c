#include "analyse/checks/endings/last_samples.h"

#include "analyse/stacks/activity.h"
#include "analyse/stacks/samples.h"
#include <stdlib.h>

enum {
    MAX_PLACES = 3
};

void ftr_last_samples_see(struct ftr_last_samples *all, const struct ftr_task *task,
                          const struct ftr_item *event)
{
    ftr_samples_see(ftr_intmap_obtain(&all->tasks, task->index, sizeof(struct ftr_samples)), event);
}

static void free_samples(void *samples)
{
    ftr_samples_free(samples);
    free(samples);
}

void ftr_last_samples_free(struct ftr_last_samples *all)
{
    ftr_intmap_clear(&all->tasks, free_samples);
}

/* Of the thread that made the last call, if it has made none since. */
static const struct ftr_item *last_sample(const struct ftr_last_samples *all,
                                          const struct ftr_task *task,
                                          const struct ftr_outcome *outcome)
{
    const struct ftr_samples *samples = ftr_intmap_get(&all->tasks, task->index);
    if (!samples || outcome->inside.function || outcome->poll.function)
        return NULL;
    const struct ftr_thread_samples *thread =
        ftr_samples_of(samples, outcome->newest.thread, outcome->newest.exit);
    return thread && !ftr_sample_has_state(thread->own, "ended") ? ftr_telling_sample(thread)
                                                                 : NULL;
}

void ftr_last_samples_tell(const struct ftr_last_samples *all,
                           const struct ftr_diagnosis *diagnosis, struct ftr_finding *finding,
                           const struct ftr_tasks *tasks)
{
    struct {
        char *words;
        struct ftr_rank_list ranks;
        int64_t age; /* of the oldest sample */
    } places[MAX_PLACES + 1] = {0};
    FTR_EACH_IN (task, tasks) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        const struct ftr_item *sample = last_sample(all, task, outcome);
        if (!sample || task->rank < 0 || task->world != finding->world)
            continue;
        const char *words = ftr_finding_activity(finding, task, sample);
        size_t at = 0;
        while (places[at].words && strcmp(places[at].words, words) != 0)
            at++;
        if (at == MAX_PLACES)
            continue;
        places[at].words = places[at].words ?: ftr_strdup(words);
        ftr_rank_list_add(&places[at].ranks, task->rank);
        int64_t age = ftr_sample_age(sample, outcome->t);
        places[at].age = age > places[at].age ? age : places[at].age;
    }
    for (size_t at = 0; places[at].words; at++) {
        bool one = places[at].ranks.count == 1;
        ftr_finding_line(finding, "%s %s %s", FTR_PHRASE_LIST(places[at].ranks),
                         one ? "was" : "were", places[at].words);
        if (places[at].age)
            ftr_finding_add(finding, " (seen %s%s before the end)", one ? "" : "up to ",
                            ftr_phrase_duration(places[at].age));
        free(places[at].words);
        free(places[at].ranks.ranks);
    }
}
