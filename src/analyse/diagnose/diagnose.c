/* Runs the checks over one replay, and puts their findings in order. */
#include "analyse/diagnose/diagnose.h"

#include "analyse/checks/table.h"
#include "analyse/diagnose/outcome.h"
#include "base/hash.h"
#include "base/intmap.h"
#include <stdlib.h>

enum {
    MAX_LISTED = 1 << 20, /* of missing ranks */
};

struct ftr_diagnosis {
    struct ftr_replay *replay;
    struct ftr_outcome *outcomes;
    struct ftr_findings findings;
    size_t capacity;
    struct ftr_intmap by_key;
    void **states; /* by check */
};

struct ftr_replay *ftr_diagnosis_replay(const struct ftr_diagnosis *diagnosis)
{
    return diagnosis->replay;
}

struct ftr_outcome *ftr_outcome_of(const struct ftr_diagnosis *diagnosis,
                                   const struct ftr_task *task)
{
    return &diagnosis->outcomes[task->index];
}

struct ftr_finding *ftr_report(struct ftr_diagnosis *diagnosis, const char *kind,
                               enum ftr_severity severity, enum ftr_precedence precedence,
                               uint64_t key)
{
    uint64_t whole_key = ftr_hash(key + severity, kind, strlen(kind));
    struct ftr_finding *finding = key ? ftr_intmap_get(&diagnosis->by_key, whole_key) : NULL;
    if (!finding) {
        finding = ftr_alloc(1, sizeof(*finding));
        *finding =
            (struct ftr_finding){.kind = kind, .severity = severity, .precedence = precedence};
        struct ftr_findings *findings = &diagnosis->findings;
        FTR_RESERVE(findings->list, diagnosis->capacity, findings->count + 1);
        finding->serial = findings->count;
        findings->list[findings->count++] = finding;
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

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = self;
    ftr_outcomes_conclude(diagnosis->outcomes, diagnosis->replay);
    for (size_t index = 0; index < ftr_check_count; index++)
        if (ftr_checks[index]->conclude)
            ftr_checks[index]->conclude(diagnosis->states[index]);
}

static int root_cause_first(const void *left, const void *right)
{
    const struct ftr_finding *one = *(struct ftr_finding *const *)left;
    const struct ftr_finding *two = *(struct ftr_finding *const *)right;
    if (one->severity != two->severity)
        return one->severity < two->severity ? -1 : 1;
    if (one->precedence != two->precedence)
        return one->precedence < two->precedence ? -1 : 1;
    if (one->wall_ns != two->wall_ns) /* 0, for no time, comes last */
        return (uint64_t)one->wall_ns - 1 < (uint64_t)two->wall_ns - 1 ? -1 : 1;
    return (one->serial > two->serial) - (one->serial < two->serial);
}

static void *begin_check(struct ftr_diagnosis *diagnosis, const struct ftr_check *check)
{
    size_t least = sizeof(struct ftr_diagnosis *);
    struct ftr_diagnosis **state = ftr_alloc(1, check->size > least ? check->size : least);
    *state = diagnosis;
    struct ftr_observer watch = check->watch;
    watch.self = state;
    ftr_replay_observe(diagnosis->replay, &watch);
    if (check->begin)
        check->begin(state);
    return state;
}

struct ftr_findings ftr_diagnose(struct ftr_reader *const *readers, size_t count,
                                 const struct ftr_observer *also)
{
    struct ftr_diagnosis diagnosis = {
        .replay = ftr_replay_new(readers, count),
        .outcomes = ftr_alloc(count, sizeof(struct ftr_outcome)),
        .states = ftr_alloc(ftr_check_count, sizeof(void *)),
    };
    ftr_replay_join_worlds(diagnosis.replay);
    struct ftr_observer outcomes = ftr_outcomes_observer(diagnosis.outcomes);
    ftr_replay_observe(diagnosis.replay, &outcomes);
    for (size_t index = 0; index < ftr_check_count; index++)
        diagnosis.states[index] = begin_check(&diagnosis, ftr_checks[index]);
    if (also)
        ftr_replay_observe(diagnosis.replay, also);
    ftr_replay_observe(diagnosis.replay,
                       &(struct ftr_observer){.self = &diagnosis, .ended = conclude});
    ftr_replay_run(diagnosis.replay);

    for (size_t index = 0; index < ftr_check_count; index++) {
        if (ftr_checks[index]->release)
            ftr_checks[index]->release(diagnosis.states[index]);
        free(diagnosis.states[index]);
    }
    free(diagnosis.states);
    for (size_t index = 0; index < count; index++)
        diagnosis.findings.is_interim |= diagnosis.outcomes[index].ending == FTR_RUNNING;
    ftr_outcomes_free(diagnosis.outcomes, count);
    ftr_replay_free(diagnosis.replay);
    ftr_intmap_clear(&diagnosis.by_key, NULL);

    struct ftr_findings findings = diagnosis.findings;
    for (size_t index = 0; index < findings.count; index++)
        ftr_finding_complete(findings.list[index]);
    if (findings.count)
        qsort(findings.list, findings.count, sizeof(struct ftr_finding *), root_cause_first);
    return findings;
}

void ftr_findings_add_gaps(struct ftr_findings *findings, const struct ftr_run *run,
                           const char *lines)
{
    if (!*lines)
        return;
    struct ftr_finding *finding = ftr_alloc(1, sizeof(*finding));
    *finding = (struct ftr_finding){.kind = "setup", .severity = FTR_NOTE, .count = 1};
    ftr_finding_line(finding, "%.*s", (int)strlen(lines) - 1, lines);
    ftr_finding_line(finding, "what those processes sent, received or waited for cannot be known");
    for (size_t index = 0; index < run->world_count && !finding->rank_count; index++) {
        const struct ftr_ranks *missing = &run->worlds[index].missing;
        for (size_t range = 0; range < missing->count; range++)
            for (int64_t rank = missing->ranges[range].first;
                 rank <= missing->ranges[range].last && finding->rank_count < MAX_LISTED; rank++)
                ftr_finding_blame(finding, &(struct ftr_task){.rank = (int)rank,
                                                              .world = run->worlds[index].number});
    }
    ftr_finding_complete(finding);
    findings->list = ftr_resize(findings->list, findings->count + 1, sizeof(struct ftr_finding *));
    findings->list[findings->count++] = finding;
}

void ftr_findings_free(struct ftr_findings *findings)
{
    for (size_t index = 0; index < findings->count; index++)
        ftr_finding_free(findings->list[index]);
    free(findings->list);
    *findings = (struct ftr_findings){0};
}
