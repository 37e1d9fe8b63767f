/* Follows the critical path through messages and collectives, and finds who waited for whom.
 * docs/reading.md gives the method. */
#pragma once

#include "analyse/summary/summary.h"

struct ftr_path *ftr_path_new(struct ftr_summary *summary, struct ftr_replay *replay);
void ftr_path_free(struct ftr_path *path);

/* Adds an MPI call that has returned. */
void ftr_path_add_call(struct ftr_path *path, const struct ftr_task *task,
                       const struct ftr_item *call, const struct ftr_run_site *site);

/* Fills in the summary's efficiencies and the times of its ranks. */
void ftr_path_finish(struct ftr_path *path);

/* `op` could not complete before `cause` began, whose rank then had `length` of work behind it.
 * With several causes, `cause` is the last to begin and `length` the greatest. */
void ftr_path_depend(struct ftr_path *path, struct ftr_op *op, const struct ftr_op *cause,
                     int64_t length);

/* A partner that came back into MPI while a call waited. `back` is on the run's common line. */
struct ftr_late_return {
    const struct ftr_task *task;
    int64_t back;
    int64_t away;   /* how much of the wait it had spent outside */
    int64_t length; /* of the path at its return */
};

/* The call, which is just being finished, could not end before that return. */
void ftr_path_await_return(struct ftr_path *path, const struct ftr_task *task,
                           const struct ftr_call_info *call, const struct ftr_late_return *late);

/* Both are for a call that has not yet been passed to ftr_path_add_call(). The first gives when its
 * wait began, on the task's own scale, which is with the polls and probes just before it. The
 * second gives the length of the path at its entry. */
int64_t ftr_path_waiting_since(struct ftr_path *path, const struct ftr_task *task,
                               const struct ftr_call_info *call);
int64_t ftr_path_length_before(struct ftr_path *path, const struct ftr_task *task,
                               const struct ftr_call_info *call);

/* The work on the longest path that leads to the operation's start. */
int64_t ftr_path_length(const struct ftr_path *path, const struct ftr_op *op);
