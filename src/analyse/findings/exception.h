/* A process's exceptions, in findings. */
#pragma once

#include "analyse/findings/tasks.h"

/* True if an uncaught exception ended the program, even if its process still waits at exit. */
bool ftr_ended_by_exception(const struct ftr_outcome *outcome);

/* True if it is in a deadlock, and lost a thread to an exception at about its last progress. */
bool ftr_lost_thread_before_hang(const struct ftr_outcome *outcome);

/* "rank 1 raised KeyError: 'mesh' at io.py:27", for an `exception` event. Adds the site. */
const char *ftr_finding_exception(struct ftr_finding *finding, const struct ftr_task *task,
                                  const struct ftr_item *event);

/* Adds the likely cause of an event that has the key `handling`. False if it has none. */
bool ftr_tell_handled_exception(struct ftr_finding *finding, const struct ftr_task *task,
                                const struct ftr_item *event);

/* These add the likely cause of a deadlock, and say whether there was one. The first takes an
 * exception that ended a member's program. The second takes one that a member has survived so far,
 * which is weaker evidence. */
bool ftr_tell_fatal_exception(struct ftr_finding *finding, const struct ftr_diagnosis *diagnosis,
                              const struct ftr_tasks *members);
bool ftr_tell_other_exception(struct ftr_finding *finding, const struct ftr_diagnosis *diagnosis,
                              const struct ftr_tasks *members);
