/* One access to a window, and the standard's rules for which two conflict. */
#pragma once

#include "analyse/checks/mpi/common/interval_tree.h"
#include "analyse/order/order.h"
#include <sys/queue.h>

enum ftr_effect {
    FTR_READS,
    FTR_WRITES,
    FTR_READS_ATOMICALLY,
    FTR_UPDATES_ATOMICALLY,
    FTR_EFFECTS,
};

enum ftr_access_mode {
    FTR_BY_FENCE,
    FTR_BY_START,
    FTR_BY_LOCK,
    FTR_BY_OWNER, /* a load or a store */
};

enum ftr_held_lock {
    FTR_HOLDS_NO_LOCK,
    FTR_HOLDS_SHARED,
    FTR_HOLDS_EXCLUSIVE,
};

struct ftr_window_access {
    struct ftr_interval node;
    TAILQ_ENTRY(ftr_window_access) link;
    struct ftr_region region; /* in bytes from the start of the target's part */
    enum ftr_effect effect;
    enum ftr_access_mode mode;
    enum ftr_held_lock lock;
    bool fetches;
    bool keeps_order;   /* with the other accumulates of its origin */
    uint64_t reduction; /* FTR_ABSENT for a compare-and-swap */
    uint64_t buffer;    /* that it writes from */
    uint64_t fences;    /* how many the window had had */
    uint64_t exposure;  /* the number of the target's epoch, from 1; else 0 */
    struct ftr_moment start;
    struct ftr_mark end;          /* where its origin knows that it is complete at the target */
    uint64_t ended_by;            /* the `id` of that call */
    struct ftr_call_info call;    /* of a load or store, only the time */
    const struct ftr_item *event; /* of a load or store: the first with the same backtrace */
};
TAILQ_HEAD(ftr_window_accesses, ftr_window_access);

void ftr_window_access_free(struct ftr_window_access *access);
void ftr_window_accesses_free(struct ftr_window_accesses *accesses);

FTR_INLINE bool ftr_effect_writes(enum ftr_effect effect)
{
    return effect == FTR_WRITES || effect == FTR_UPDATES_ATOMICALLY;
}

enum ftr_conflict {
    FTR_NO_CONFLICT,
    FTR_NOT_ATOMIC,
    FTR_OTHER_TYPES,
    FTR_MISALIGNED,
    FTR_OTHER_REDUCTIONS,
};

/* Why the two may not touch one byte at the same time. */
enum ftr_conflict ftr_conflict_of(const struct ftr_window_access *one,
                                  const struct ftr_window_access *two);

enum ftr_relation {
    FTR_ORDERED,
    FTR_SAME_EPOCH,  /* between two fences, or in one exposure */
    FTR_SAME_ORIGIN, /* with nothing between them that completes the first */
    FTR_UNORDERED,   /* as far as calls show */
};

/* Both must be complete. */
enum ftr_relation ftr_relation_of(const struct ftr_window_access *one,
                                  const struct ftr_window_access *two);

/* True for an access under a lock that is no larger than a flag. */
bool ftr_may_be_flag(const struct ftr_window_access *access);
