#include "analyse/checks/races/suspects.h"

enum {
    MAX_ALIKE = 8
};

static void drop(struct ftr_suspect *suspect)
{
    ftr_doubt_close(&suspect->doubts[0]);
    ftr_doubt_close(&suspect->doubts[1]);
    free(suspect);
}

static void drop_cleared(const struct ftr_order *order, struct ftr_suspects *suspects)
{
    size_t kept = 0;
    for (size_t index = 0; index < suspects->count; index++) {
        struct ftr_suspect *suspect = suspects->list[index];
        if (suspect->is_cleared || ftr_doubt_holds(order, &suspect->doubts[0]) ||
            ftr_doubt_holds(order, &suspect->doubts[1]))
            drop(suspect);
        else
            suspects->list[kept++] = suspect;
    }
    suspects->count = kept;
}

void *ftr_suspect_add(const struct ftr_diagnosis *diagnosis, struct ftr_suspects *suspects,
                      uint64_t key, size_t size)
{
    drop_cleared(diagnosis->order, suspects);
    size_t alike = 0;
    for (size_t index = 0; index < suspects->count; index++)
        alike += suspects->list[index]->key == key;
    if (alike >= MAX_ALIKE || suspects->count == FTR_MAX_SUSPECTS)
        return NULL;
    struct ftr_suspect *suspect = suspects->list[suspects->count++] = ftr_alloc(1, size);
    suspect->key = key;
    return suspect;
}

/* The journals of a running job end at different times, and what one lacks may be the order. */
static int64_t known_until(const struct ftr_diagnosis *diagnosis)
{
    int64_t until = INT64_MAX;
    FTR_EACH_TASK (task, diagnosis) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        int64_t time = ftr_task_time(task, outcome->t);
        if (outcome->uses_mpi && time < until &&
            (outcome->ending == FTR_RUNNING || outcome->ending == FTR_UNTRACED ||
             outcome->lag > 0 || outcome->damaged))
            until = time;
    }
    return until;
}

void ftr_suspects_judge(const struct ftr_diagnosis *diagnosis, struct ftr_suspects *suspects)
{
    if (!suspects->count)
        return;
    int64_t until = ftr_order_is_whole(diagnosis->order) ? known_until(diagnosis) : INT64_MIN;
    for (size_t index = 0; index < suspects->count; index++)
        suspects->list[index]->is_cleared |= suspects->list[index]->time > until;
    drop_cleared(diagnosis->order, suspects);
}

void ftr_suspects_free(struct ftr_suspects *suspects)
{
    while (suspects->count)
        drop(suspects->list[--suspects->count]);
}
