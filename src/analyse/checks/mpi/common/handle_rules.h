/* What is wrong with the handles that a call is given: one that was freed, a datatype that was not
 * committed, or one that would have MPI write a byte twice. */
#pragma once

#include "analyse/checks/mpi/common/argument_rules.h"

/* Zero it, and set the first two members. */
struct ftr_handle_rules {
    struct ftr_diagnosis *diagnosis;
    const struct ftr_argument_rules *sink; /* hears of violations */
    struct ftr_task_handles *tasks;
    struct ftr_recent_free *frees;
    struct ftr_intmap disjoint; /* by datatype: how many elements are known not to overlap */
};

void ftr_handle_rules_begin(struct ftr_handle_rules *rules);
void ftr_handle_rules_see_event(struct ftr_handle_rules *rules, struct ftr_task *task,
                                const struct ftr_item *event);
/* For the observer `entered`. */
void ftr_handle_rules_apply(struct ftr_handle_rules *rules, struct ftr_task *task,
                            const struct ftr_shape *shape, const struct ftr_item *call);
void ftr_handle_rules_free(struct ftr_handle_rules *rules);
