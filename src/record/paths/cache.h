/* Recognises a stack that the thread has unwound before, by the words that the walk depended on.
 *
 * The checks of all known stacks form a tree. A branch holds a run of checks; where one fails, that
 * check and the value that was found are the key of the next branch. So a call costs one comparison
 * for each frame and one lookup for each fork, however many paths there are. */
#pragma once

#include "record/paths/walk.h"

struct ftr_stack_key {
    const void *owner;
    uintptr_t first, second;
};

struct ftr_stack_branch {
    struct ftr_stack_key key;
    const struct ftr_stack_branch *next;
    /* The last one is its own slot, so that it always fails. Its value is the site. */
    struct ftr_stack_check checks[];
};

FTR_INLINE size_t ftr_stack_bucket(struct ftr_stack_key key)
{
    return (((uintptr_t)key.owner + key.first + key.second) * 0x9e3779b97f4a7c15) >>
           (64 - FTR_STACK_BUCKET_BITS);
}

FTR_INLINE const struct ftr_stack_branch *ftr_stack_branch(const struct ftr_thread *thread,
                                                           struct ftr_stack_key key)
{
    const struct ftr_stack_branch *branch = thread->stacks[ftr_stack_bucket(key)];
    while (branch &&
           FTR_UNLIKELY(branch->key.owner != key.owner || branch->key.first != key.first ||
                        branch->key.second != key.second))
        branch = branch->next;
    return branch;
}

FTR_INLINE bool ftr_stack_check_holds(const struct ftr_stack_check *check)
{
    return FTR_LIKELY(*check->slot == check->value);
}

/* The checks run strictly in order, since one past a failed check may read outside the stack. */
FTR_INLINE const struct ftr_stack_check *
ftr_stack_first_failure(const struct ftr_stack_check *check)
{
    for (;; check += 4) {
        if (!ftr_stack_check_holds(check))
            return check;
        if (!ftr_stack_check_holds(check + 1))
            return check + 1;
        if (!ftr_stack_check_holds(check + 2))
            return check + 2;
        if (!ftr_stack_check_holds(check + 3))
            return check + 3;
    }
}

/* True if the stack is known; `site` then gets what was stored with it. The key must settle the
 * address of the first slot. */
FTR_INLINE bool ftr_stack_recognise(const struct ftr_thread *thread, struct ftr_stack_key key,
                                    struct ftr_site **site)
{
    for (const struct ftr_stack_branch *branch;
         FTR_LIKELY(branch = ftr_stack_branch(thread, key));) {
        const struct ftr_stack_check *check = ftr_stack_first_failure(branch->checks);
        if (FTR_LIKELY(check->slot == (const uintptr_t *)check)) {
            *site = (struct ftr_site *)check->value;
            return true;
        }
        key = (struct ftr_stack_key){check, *check->slot, 0};
    }
    return false;
}

/* Stores a site, or NULL, under a walk's checks from the `first` on. The cache has a limit, at
 * which it starts afresh. */
FTR_EXPORT void ftr_stack_remember(struct ftr_thread *thread, struct ftr_stack_key key,
                                   const struct ftr_walk *walk, size_t first,
                                   struct ftr_site *site);

void ftr_stacks_forget(struct ftr_thread *thread);
