#include "analyse/findings/diagnosis.h"

#include "base/hash.h"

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

struct ftr_finding *ftr_reported_at(const struct ftr_diagnosis *diagnosis, const char *kind,
                                    const struct ftr_task *task, uint64_t site)
{
    const char *text = ftr_reader_site(task->reader, site);
    for (size_t index = 0; text && index < diagnosis->findings.count; index++) {
        struct ftr_finding *finding = diagnosis->findings.list[index];
        if (finding->severity != FTR_ERROR || strcmp(finding->kind, kind) != 0)
            continue;
        for (size_t each = 0; each < finding->site_count; each++)
            if (strcmp(finding->sites[each], text) == 0)
                return finding;
    }
    return NULL;
}

uint64_t ftr_site_key(const struct ftr_task *task, uint64_t site)
{
    const char *text = ftr_reader_site(task->reader, site);
    return ftr_hash((uint64_t)task->world + 1, text ? text : "", text ? strlen(text) : 0);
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

struct ftr_task *ftr_task_after(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task)
{
    struct ftr_replay *replay = ftr_diagnosis_replay(diagnosis);
    size_t index = task ? task->index + 1 : 0;
    return index < ftr_replay_task_count(replay) ? ftr_replay_task(replay, index) : NULL;
}
