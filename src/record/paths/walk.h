/* Unwinds the calling thread's stack frame by frame, and notes each word of it that the result
 * depends on. A walk that would need a guess stops, and its path is marked as cut. */
#pragma once

#include "record/paths/path.h"
#include "record/paths/rule.h"
#include "record/runtime/thread.h"

/* A word of the stack, and what it held. */
struct ftr_stack_check {
    const uintptr_t *slot;
    uintptr_t value;
};

enum {
    FTR_MAX_CHECKS = 4 * FTR_MAX_PATH,
    FTR_STEP_BUCKETS = 1024,
};

/* Where a walk starts. FTR_WALK_START() gives the frame of the function that evaluates it, which
 * must not return, or make a tail call, while the walk lasts. */
struct ftr_walk_start {
    const uintptr_t *record; /* the caller's frame pointer, then the return address */
    uintptr_t cfa;
};

#define FTR_WALK_START()                                                                           \
    ((struct ftr_walk_start){__builtin_frame_address(0), (uintptr_t)__builtin_dwarf_cfa()})

struct ftr_walk {
    struct ftr_path path;

    /* In the order of reading. Each slot's address follows from the start and the values before it.
     * So while all earlier checks hold, the next slot lies in a live frame. */
    struct ftr_stack_check checks[FTR_MAX_CHECKS];
    size_t check_count;
    size_t own_checks;     /* those that led to the first frame of the path */
    bool reads_own_frames; /* a later one lies below that frame, where a callee saved a register */

    /* The rest is walk.c's own. */
    struct ftr_thread *thread;
    const struct ftr_step *step; /* of the current frame; NULL once the walk has ended */
    uintptr_t stack, first_stack, readable_page;
    struct ftr_saved_pointer {
        const uintptr_t *slot; /* NULL if it is not known */
        bool checked;
    } saved[FTR_SAVED_POINTERS];
    struct ftr_step *steps[FTR_STEP_BUCKETS];
};

/* Makes the frame with this return address and stack pointer the first of the path. It is there
 * even if the walk cannot reach it. NULL if memory ran out. A thread has one walk at a time. */
FTR_EXPORT struct ftr_walk *ftr_walk_begin(struct ftr_thread *thread, struct ftr_walk_start start,
                                           const void *address, uintptr_t stack);

/* Adds the next frame to the path. False if there is none, or the path is cut here. */
FTR_EXPORT bool ftr_walk_on(struct ftr_walk *walk);

/* Adds all further frames, but for those with which the C library starts a process or a thread.
 * They tell nothing, and their names would have each rank read that library's debug information. */
FTR_EXPORT void ftr_walk_finish(struct ftr_walk *walk);

/* Forgets what the thread has learnt of code addresses, since a file has been unloaded. */
void ftr_walk_forget(struct ftr_thread *thread);
