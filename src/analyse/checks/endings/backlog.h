/* The messages that had piled up, unreceived, at ranks that were killed or fell silent. */
#pragma once

#include "analyse/findings/check.h"
#include "analyse/findings/tasks.h"
#include "base/intmap.h"

struct ftr_backlog {
    uint64_t messages, bytes;
    struct ftr_intmap sources; /* by sender and line */
};

/* One for each task. For `conclude`. */
struct ftr_backlog *ftr_backlogs_find(const struct ftr_diagnosis *diagnosis);
void ftr_backlogs_free(struct ftr_backlog *backlogs, size_t count);

/* True if it is large enough to bear on a lack of memory. */
bool ftr_backlog_is_large(const struct ftr_backlog *backlog);

/* For the first receiver with a large one, adds its size and the line that sent most of it. */
void ftr_backlog_tell(struct ftr_finding *finding, const struct ftr_tasks *receivers,
                      const struct ftr_backlog *backlogs);
