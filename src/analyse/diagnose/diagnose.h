/* Says why a run failed. */
#pragma once

#include "analyse/diagnose/finding.h"

struct ftr_findings {
    struct ftr_finding **list; /* root cause first */
    size_t count;
};

/* Replays the readers, which must be freshly opened, through every check. `also` may be NULL, or
 * an observer that shares the replay. The findings do not depend on the readers. */
struct ftr_findings ftr_diagnose(struct ftr_reader *const *readers, size_t count,
                                 const struct ftr_observer *also);
void ftr_findings_free(struct ftr_findings *findings);
