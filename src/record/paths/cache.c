#include "record/paths/cache.h"

#include <string.h>
#include <sys/mman.h>

enum {
    FIRST_SIZE = 64 << 10,
    LAST_SIZE = 4 << 20,
    GROWTH = 4,
};

void ftr_stacks_forget(struct ftr_thread *thread)
{
    if (thread->stack_room.used)
        memset(thread->stacks, 0, sizeof thread->stacks);
    thread->stack_room.used = 0;
}

static bool make_room(struct ftr_thread *thread, size_t size)
{
    struct ftr_stack_room *room = &thread->stack_room;
    if (room->used + size <= room->size)
        return true;
    ftr_stacks_forget(thread);
    size_t larger = room->size ? room->size * GROWTH : FIRST_SIZE;
    uint8_t *pages = larger <= LAST_SIZE ? ftr_pages(larger) : NULL;
    if (pages) {
        if (room->pages)
            munmap(room->pages, room->size);
        *room = (struct ftr_stack_room){.pages = pages, .size = larger};
    }
    return room->pages;
}

static size_t branch_size(size_t checks)
{
    return sizeof(struct ftr_stack_branch) + (checks + 1) * sizeof(struct ftr_stack_check);
}

/* Follows the known branches to the fork where the walk leaves them, and moves `key` and `first`
 * there. False if an earlier walk read other slots after the same values: the two then differ in
 * how far they went. */
static bool find_fork(const struct ftr_thread *thread, const struct ftr_walk *walk,
                      struct ftr_stack_key *key, size_t *first)
{
    for (const struct ftr_stack_branch *branch; (branch = ftr_stack_branch(thread, *key));) {
        for (const struct ftr_stack_check *known = branch->checks;; known++) {
            if (*first == walk->check_count || walk->checks[*first].slot != known->slot)
                return false;
            uintptr_t value = walk->checks[(*first)++].value;
            if (value != known->value) {
                *key = (struct ftr_stack_key){known, value, 0};
                break;
            }
        }
    }
    return true;
}

void ftr_stack_remember(struct ftr_thread *thread, struct ftr_stack_key key,
                        const struct ftr_walk *walk, size_t first, struct ftr_site *site)
{
    if (!make_room(thread, branch_size(walk->check_count)))
        return;
    struct ftr_stack_key fork = key;
    size_t rest = first;
    if (!find_fork(thread, walk, &fork, &rest)) {
        ftr_stacks_forget(thread);
        fork = key;
        rest = first;
    }
    size_t count = walk->check_count - rest;
    struct ftr_stack_branch *branch = (void *)(thread->stack_room.pages + thread->stack_room.used);
    thread->stack_room.used += branch_size(count);
    branch->key = fork;
    branch->next = thread->stacks[ftr_stack_bucket(fork)];
    memcpy(branch->checks, walk->checks + rest, count * sizeof *branch->checks);
    struct ftr_stack_check *last = &branch->checks[count];
    *last = (struct ftr_stack_check){(const uintptr_t *)last, (uintptr_t)site};
    thread->stacks[ftr_stack_bucket(fork)] = branch;
}
