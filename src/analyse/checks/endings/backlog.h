/* The messages that had piled up, unreceived, at ranks that were killed or fell silent. */
#pragma once

#include "analyse/findings/tasks.h"

struct ftr_volume {
    uint64_t messages, bytes;
    const struct ftr_op *send; /* one of those messages */
};

struct ftr_backlog {
    struct ftr_volume total;
    struct ftr_volume largest; /* from the sender and line that sent most */
    struct ftr_intmap sources; /* volumes by sender and line; used only while counting */
};

/* One for each task, freed with the diagnosis. For `conclude`. */
const struct ftr_backlog *ftr_backlogs_find(struct ftr_diagnosis *diagnosis);

/* True if it is large enough to bear on a lack of memory. */
bool ftr_backlog_is_large(const struct ftr_backlog *backlog);

/* For the first receiver with a large one, adds its size and the line that sent most of it. */
void ftr_backlog_tell(struct ftr_finding *finding, const struct ftr_tasks *receivers,
                      const struct ftr_backlog *backlogs);
