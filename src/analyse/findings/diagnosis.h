/* What the checks of one run share: the replay, how each process ended, and the findings so far. */
#pragma once

#include "analyse/findings/finding.h"
#include "analyse/findings/outcome.h"
#include "base/hash.h"
#include "base/intmap.h"

struct ftr_diagnosis {
    struct ftr_replay *replay;
    struct ftr_order *order;      /* happens-before: analyse/order/order.h */
    struct ftr_outcome *outcomes; /* one for each task */
    struct ftr_findings findings;
    struct ftr_intmap by_key; /* the findings that were reported with a key */
    struct ftr_intmap owned;  /* blocks to free at the end */
};

/* Zeroed memory with one element for each task, by `index`. It is freed with the diagnosis. */
void *ftr_per_task(struct ftr_diagnosis *diagnosis, size_t size);

/* Has the block freed with the diagnosis, and returns it. */
void *ftr_diagnosis_own(struct ftr_diagnosis *diagnosis, void *block);

/* Returns a new finding, or the one of this kind and severity that already has this key. So a fault
 * that a loop or many ranks repeat is one finding: write its message only if its `count` is 1.
 * Key 0 always gives a new one. `kind` must be a literal. */
struct ftr_finding *ftr_report(struct ftr_diagnosis *diagnosis, const char *kind,
                               enum ftr_severity severity, enum ftr_precedence precedence,
                               uint64_t key);

/* The same, and blames the task. The message will end with how often, and on which ranks, the key
 * was reported. */
struct ftr_finding *ftr_report_task(struct ftr_diagnosis *diagnosis, const char *kind,
                                    enum ftr_severity severity, enum ftr_precedence precedence,
                                    uint64_t key, const struct ftr_task *task);

/* The first finding so far with this kind and severity, or NULL. A NULL `kind` matches any. */
struct ftr_finding *ftr_reported(const struct ftr_diagnosis *diagnosis, const char *kind,
                                 enum ftr_severity severity);

/* The finding so far with this `serial`; NULL past the last. */
struct ftr_finding *ftr_reported_nth(const struct ftr_diagnosis *diagnosis, size_t serial);

/* For `release`. Takes back those of the findings that blame a `threaded` task, which may show its
 * second thread only after the report. The map has them by their addresses, and is cleared. */
void ftr_withdraw_if_threaded(struct ftr_diagnosis *diagnosis, struct ftr_intmap *findings);

/* Keys that are the same in every rank. The first stands for a call and the user's lines that led
 * to it, at any depth of a recursion; the second for the call's own line. Combine keys with
 * ftr_mix(). */
uint64_t ftr_site_key(const struct ftr_task *task, uint64_t site);
uint64_t ftr_line_key(const struct ftr_task *task, uint64_t site);

FTR_INLINE uint64_t ftr_text_key(const char *text)
{
    return ftr_hash(0, text, strlen(text));
}

FTR_INLINE struct ftr_outcome *ftr_outcome_of(const struct ftr_diagnosis *diagnosis,
                                              const struct ftr_task *task)
{
    return &diagnosis->outcomes[task->index];
}

/* The next three are known only once the replay has ended, so they are for `conclude`. */
FTR_INLINE enum ftr_ending ftr_ending_of(const struct ftr_diagnosis *diagnosis,
                                         const struct ftr_task *task)
{
    return ftr_outcome_of(diagnosis, task)->ending;
}

FTR_INLINE bool ftr_ended_well(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task)
{
    return ftr_exited_cleanly(ftr_outcome_of(diagnosis, task), task);
}

/* True if it crashed, aborted, met a fatal error or left without finalizing. */
bool ftr_failed_by_itself(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task);

FTR_INLINE size_t ftr_task_count(const struct ftr_diagnosis *diagnosis)
{
    return ftr_replay_task_count(diagnosis->replay);
}

/* NULL past the last. */
struct ftr_task *ftr_task_at(const struct ftr_diagnosis *diagnosis, size_t index);

#define FTR_EACH_TASK(task, diagnosis)                                                             \
    for (struct ftr_task *task = ftr_task_at(diagnosis, 0); task;                                  \
         (task) = ftr_task_at(diagnosis, (task)->index + 1))
