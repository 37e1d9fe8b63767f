/* Says why a run failed. */
#pragma once

#include "analyse/findings/finding.h"
#include "read/run/run.h"

/* Replays the readers, which must be freshly opened, through every check. `also` is one more
 * observer of that replay, or NULL. The findings outlast the readers. */
struct ftr_findings ftr_diagnose(struct ftr_reader *const *readers, size_t count,
                                 const struct ftr_observer *also);

/* The same, with an observer that comes after the checks have concluded. */
struct ftr_findings ftr_diagnose_then(struct ftr_reader *const *readers, size_t count,
                                      const struct ftr_observer *also,
                                      const struct ftr_observer *last);

/* The same for a replay that has not run, and that may have observers of the caller's. */
struct ftr_findings ftr_diagnose_replay(struct ftr_replay *replay, const struct ftr_observer *last);

/* Adds a note on the run's missing ranks and unreadable journals, which `lines` describe. */
void ftr_findings_add_gaps(struct ftr_findings *findings, const struct ftr_run *run,
                           const char *lines);
