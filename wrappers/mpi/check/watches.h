/* Shares each thread's few watchpoints among the buffers and windows that want them. Call these
 * under the checks' lock. */
#pragma once

#include "mpi/library.h"
#include "record/watch/watchpoint.h"

struct ftr_watch {
    struct ftr_watchpoint point;
    const void *owner; /* NULL while it is free */
    unsigned order;    /* among its owner's; the last is the first to be taken away */

    /* For the signal handler, which cannot lock, and so must not follow `owner`. */
    uintptr_t base;
    uint64_t subject; /* the `id` of a buffer's call, or a window's handle */
    uint32_t site;
    bool loads_are_right;
    unsigned events;
    _Atomic bool was_hit;
};

/* Finds out whether there are watchpoints, and notes it if not. */
void ftr_watches_start(void);

/* The owner's next watch on the calling thread, or NULL once it has its share. With `insists`, an
 * owner that has none yet gets one even if another then has none. Fill it, then set it. */
struct ftr_watch *ftr_watch_take(const void *owner, bool insists);
void ftr_watch_set(struct ftr_watch *watch);

/* Returns true if any of the owner's watches had `was_hit`. */
bool ftr_watches_release(const void *owner);

/* True if MPI made the access, in a call that is not traced. */
bool ftr_hit_is_inside_mpi(const struct ftr_hit *hit);
