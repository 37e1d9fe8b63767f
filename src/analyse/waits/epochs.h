/* The access epochs, exposure epochs and locks of one process on each of its windows, and the
 * members of its groups. They show whom a blocked one-sided call waits for. */
#pragma once

#include "analyse/replay/pending.h"
#include "base/intmap.h"

enum ftr_window_lock {
    FTR_UNLOCKED,
    FTR_SHARED,
    FTR_EXCLUSIVE,
};

/* How many epochs the process has started, completed and posted with one member of a window, and
 * the lock that it holds there. */
struct ftr_peer_epochs {
    int rank; /* in the world */
    uint64_t starts, completes, posts;
    enum ftr_window_lock lock;
};

struct ftr_window_epochs {
    uint64_t number;         /* of the window's ftr_comm */
    struct ftr_intmap peers; /* by world rank */
    bool locked_all;
    bool unsure; /* an epoch was opened with a group that is unknown */
};

struct ftr_epochs {
    struct ftr_intmap groups;  /* `handle` events, by name */
    struct ftr_intmap windows; /* by number */
};

void ftr_epochs_see_call(struct ftr_epochs *epochs, struct ftr_task *task,
                         const struct ftr_item *call);
void ftr_epochs_see_event(struct ftr_epochs *epochs, const struct ftr_item *event);

/* The world ranks of a group, for free(); NULL if it is unknown. */
int *ftr_epochs_group(const struct ftr_epochs *epochs, uint64_t name, int *count);
/* Equal for groups with the same members; 0 if it is unknown. */
uint64_t ftr_epochs_group_key(const struct ftr_epochs *epochs, uint64_t name);

/* Both give a zeroed struct if there has been no epoch. */
const struct ftr_window_epochs *ftr_epochs_on(const struct ftr_epochs *epochs,
                                              const struct ftr_comm *window);
struct ftr_peer_epochs ftr_epochs_with(const struct ftr_epochs *epochs,
                                       const struct ftr_comm *window, int rank);

/* The world rank at which a call aims; FTR_NO_RANK if it has no single target. */
int ftr_target_of(const struct ftr_comm_view *view, const struct ftr_shape *shape,
                  const struct ftr_item *call);
enum ftr_window_lock ftr_window_lock_asked_by(const struct ftr_shape *shape,
                                              const struct ftr_item *call);

void ftr_epochs_free(struct ftr_epochs *epochs);
