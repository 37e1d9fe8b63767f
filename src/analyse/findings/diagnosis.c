#include "analyse/findings/diagnosis.h"

void *ftr_diagnosis_own(struct ftr_diagnosis *diagnosis, void *block)
{
    ftr_intmap_put(&diagnosis->owned, (uintptr_t)block, block);
    return block;
}

void *ftr_per_task(struct ftr_diagnosis *diagnosis, size_t size)
{
    return ftr_diagnosis_own(diagnosis, ftr_alloc(ftr_task_count(diagnosis), size));
}

struct ftr_finding *ftr_report(struct ftr_diagnosis *diagnosis, const char *kind,
                               enum ftr_severity severity, enum ftr_precedence precedence,
                               uint64_t key)
{
    uint64_t whole_key = ftr_hash(key + severity, kind, strlen(kind));
    struct ftr_finding *finding = key ? ftr_intmap_get(&diagnosis->by_key, whole_key) : NULL;
    if (!finding) {
        finding = ftr_findings_add(&diagnosis->findings, kind, severity, precedence);
        if (key)
            ftr_intmap_put(&diagnosis->by_key, whole_key, finding);
    }
    if (precedence < finding->precedence)
        finding->precedence = precedence;
    finding->count++;
    return finding;
}

struct ftr_finding *ftr_report_task(struct ftr_diagnosis *diagnosis, const char *kind,
                                    enum ftr_severity severity, enum ftr_precedence precedence,
                                    uint64_t key, const struct ftr_task *task)
{
    struct ftr_finding *finding = ftr_report(diagnosis, kind, severity, precedence, key);
    ftr_finding_blame(finding, task);
    finding->tell_count = true;
    return finding;
}

static bool blames_threads(const struct ftr_diagnosis *diagnosis, const struct ftr_finding *finding)
{
    for (size_t index = 0; index < finding->rank_count; index++) {
        const struct ftr_task *task =
            ftr_replay_rank(diagnosis->replay, finding->world, finding->ranks[index]);
        if (task && task->threaded)
            return true;
    }
    return false;
}

void ftr_withdraw_if_threaded(struct ftr_diagnosis *diagnosis, struct ftr_intmap *findings)
{
    struct ftr_findings *all = &diagnosis->findings;
    size_t kept = 0;
    for (size_t index = 0; index < all->count; index++) {
        struct ftr_finding *finding = all->list[index];
        if (ftr_intmap_get(findings, (uintptr_t)finding) && blames_threads(diagnosis, finding))
            ftr_finding_free(finding);
        else
            all->list[kept++] = finding;
    }
    all->count = kept;
    ftr_intmap_clear(findings, NULL);
}

struct ftr_finding *ftr_reported(const struct ftr_diagnosis *diagnosis, const char *kind,
                                 enum ftr_severity severity)
{
    for (size_t index = 0; index < diagnosis->findings.count; index++) {
        struct ftr_finding *finding = diagnosis->findings.list[index];
        if (finding->severity == severity && (!kind || strcmp(finding->kind, kind) == 0))
            return finding;
    }
    return NULL;
}

struct ftr_finding *ftr_reported_nth(const struct ftr_diagnosis *diagnosis, size_t serial)
{
    return serial < diagnosis->findings.count ? diagnosis->findings.list[serial] : NULL;
}

uint64_t ftr_site_key(const struct ftr_task *task, uint64_t site)
{
    return ftr_mix(ftr_place_of(task, site)->path_key, (uint64_t)task->world);
}

uint64_t ftr_line_key(const struct ftr_task *task, uint64_t site)
{
    return ftr_mix(ftr_place_of(task, site)->line_key, (uint64_t)task->world);
}

bool ftr_failed_by_itself(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    if (outcome->ending != FTR_EXITED)
        return outcome->ending == FTR_CRASHED || outcome->ending == FTR_ABORTED ||
               outcome->ending == FTR_FAILED || outcome->left_by_exec;
    bool open = outcome->has_world ? !outcome->finalize.function
                                   : outcome->sessions > 0 || ftr_task_is_partial(task);
    return outcome->uses_mpi && open && !ftr_exited_cleanly(outcome, task);
}

struct ftr_task *ftr_task_at(const struct ftr_diagnosis *diagnosis, size_t index)
{
    return index < ftr_task_count(diagnosis) ? ftr_replay_task(diagnosis->replay, index) : NULL;
}
