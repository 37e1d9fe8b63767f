/* The tasks of a replay, and which of them can run. */
#pragma once

#include "analyse/replay/state/state.h"

void ftr_task_init(struct ftr_replay *replay, size_t index, struct ftr_reader *reader);

const struct ftr_observer **ftr_listeners_learn(struct task *task,
                                                const struct ftr_function *function);

/* The observers that want a function's calls: through `entered` if it is MPI's, or else through
 * `layer_call`. The list ends in NULL. */
FTR_INLINE const struct ftr_observer **ftr_listeners_of(struct task *task,
                                                        const struct ftr_function *function)
{
    return ftr_intmap_get(&task->listeners, function->number)
               ?: ftr_listeners_learn(task, function);
}

/* Adds the task to those that can run. */
void ftr_task_queue(struct task *task);
/* The task cannot go on until the operation's counterpart is replayed. `blocker` may be NULL. */
void ftr_task_block(struct task *task, struct op *op, struct task *blocker);
void ftr_task_wake(struct task *task); /* if it is blocked */

/* Wakes the operation's task, if this is what blocks it. */
FTR_INLINE void ftr_op_wake(const struct op *op)
{
    if (TASK(op->public.task)->blocked_on == op)
        ftr_task_wake(TASK(op->public.task));
}

FTR_INLINE bool ftr_task_precedes(const void *one, const void *other)
{
    return TASK(one)->clock < TASK(other)->clock;
}

/* True if no trace shows the task's messages at this point. NULL is a task that is not traced. */
FTR_INLINE bool ftr_lacks_messages(const struct task *task)
{
    return !task || task->hides_messages || task->in_gap;
}
