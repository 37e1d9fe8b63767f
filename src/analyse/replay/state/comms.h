/* The communicators that tasks share, and each task's views of them by the name of its handle. */
#pragma once

#include "analyse/replay/state/state.h"

enum view_kind {
    VIEW_COMM,
    VIEW_WIN,
    VIEW_FILE
};

int ftr_view_kind_of(const struct ftr_type *type); /* -1 for any other type */

/* The key in a task's `views`. */
FTR_INLINE uint64_t ftr_view_key(enum view_kind kind, uint64_t name)
{
    return name << 2 | kind;
}

/* Both give NULL if the task has no such handle. The second is for the events of a checkpoint. */
const struct ftr_comm_view *ftr_view_named(struct task *task, enum view_kind kind, uint64_t name);
const struct ftr_comm_view *ftr_view_of_event(struct task *task, struct ftr_value body);

void ftr_comm_release(struct comm *comm); /* frees it with the last reference */
void ftr_comm_free(void *comm);
