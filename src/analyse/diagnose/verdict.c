#include "analyse/diagnose/verdict.h"

#include "analyse/diagnose/diagnose.h"
#include "analyse/replay/sources.h"
#include <stdlib.h>

enum {
    FIRST_STEP_BACK = 4, /* in chunks */
    STEP_GROWTH = 16,
    MOST_ROUNDS = 6, /* before all start at their beginning, since each round may draw in others */
};

/* One replay of the run's ends. */
struct round {
    const struct ftr_sources *sources;
    uint64_t *chunks_earlier; /* by process: how far before its late checkpoint it starts */
    const struct ftr_task **tasks;
    struct ftr_end_search *search;
};

static void see_exhausted(void *self, struct ftr_task *task)
{
    ((struct round *)self)->tasks[task->index] = task;
}

static void plan_next_round(void *self)
{
    struct round *round = self;
    for (size_t index = 0; index < round->sources->count; index++) {
        const struct ftr_task *task = round->tasks[index];
        round->search->resumed += task->resumed;
        if (!task->wants_past)
            continue;
        round->search->is_decided = false;
        uint64_t *chunks = &round->chunks_earlier[round->sources->processes[index]->index];
        *chunks = *chunks ? *chunks * STEP_GROWTH : FIRST_STEP_BACK;
    }
}

static struct ftr_end_search search_once(const struct ftr_run *run, uint64_t *chunks_earlier,
                                         const struct ftr_observer *also)
{
    struct ftr_sources sources;
    ftr_sources_resume(&sources, run, chunks_earlier);
    struct ftr_end_search search = {.read = sources.count, .is_decided = true};
    struct round round = {&sources, chunks_earlier, ftr_alloc(sources.count, sizeof(void *)),
                          &search};
    if (sources.count)
        search.findings = ftr_diagnose_then(sources.readers, sources.count, also,
                                            &(struct ftr_observer){.self = &round,
                                                                   .exhausted = see_exhausted,
                                                                   .ended = plan_next_round});
    search.is_decided |= !search.findings.has_failed && !search.findings.is_interim;
    ftr_findings_add_gaps(&search.findings, run, ftr_text_string(&sources.gaps));
    free(round.tasks);
    ftr_sources_close(&sources);
    return search;
}

struct ftr_end_search ftr_search_end(const struct ftr_run *run, enum ftr_reach reach,
                                     const struct ftr_observer *also)
{
    uint64_t *chunks_earlier = ftr_alloc(run->process_count, sizeof *chunks_earlier);
    struct ftr_end_search search = search_once(run, chunks_earlier, also);
    for (int round = 1; !search.is_decided && reach == FTR_AS_FAR_AS_NEEDED; round++) {
        ftr_findings_free(&search.findings);
        search = search_once(run, round < MOST_ROUNDS ? chunks_earlier : NULL, also);
    }
    free(chunks_earlier);
    return search;
}

void ftr_findings_keep_verdict(struct ftr_findings *findings)
{
    size_t kept = 0;
    for (size_t index = 0; index < findings->count; index++) {
        struct ftr_finding *finding = findings->list[index];
        /* A job that failed with no other error most likely did so of its first one. */
        bool stands_in = !index && finding->severity == FTR_ERROR && findings->has_failed;
        if (finding->precedence != FTR_FAULT || stands_in)
            findings->list[kept++] = finding;
        else
            ftr_finding_free(finding);
    }
    findings->count = kept;
}

/* The whole run may show a fault on more ranks. Two failures of different ranks are never one. */
bool ftr_is_same_finding(const struct ftr_finding *one, const struct ftr_finding *other)
{
    if (one->severity != other->severity || strcmp(one->kind, other->kind) != 0 ||
        one->world != other->world)
        return false;
    bool same_ranks =
        one->rank_count == other->rank_count &&
        (!one->rank_count || memcmp(one->ranks, other->ranks, one->rank_count * sizeof(int)) == 0);
    if (!one->site_count || !other->site_count)
        return same_ranks;
    return strcmp(one->sites[0], other->sites[0]) == 0 &&
           (same_ranks || one->precedence != FTR_FAILURE);
}
