/* The processes of a run, grouped by where they are. The cost follows the number of processes, and
 * not the length of the run. */
#pragma once

#include "analyse/replay/sources.h"
#include "analyse/stacks/whereabouts.h"
#include "read/render/emit.h"

/* Processes of one world. */
struct ftr_members {
    int world;
    struct ftr_ranks ranks;
    const struct ftr_run_process **unranked;
    size_t unranked_count, unranked_capacity;
};

/* Processes in the same state, whose frames outside the run-time libraries have the same names. */
struct ftr_stack_group {
    struct ftr_members members;
    struct ftr_whereabouts
        place;        /* the first member's, but with the longest `duration` and `age` */
    int64_t shortest; /* duration */
    size_t serial;
};

/* A frame, with the processes that have it and all that are further out in common. */
struct ftr_stack_node {
    char *name; /* "solve at a.c:3", safe for a terminal; NULL for a root and for a leaf */
    const struct ftr_stack_group *group; /* only of a leaf */
    struct ftr_members members;
    struct ftr_stack_node *child, *sibling; /* the first and the next, in the order of the groups */
    struct ftr_stack_node *last_child;
};

struct ftr_stack_tree {
    struct ftr_stack_group **groups; /* by world, then failures and small groups first */
    size_t count, capacity;
    struct ftr_stack_node top;  /* its children are the roots, one for each world */
    struct ftr_sources sources; /* its `gaps` tell why ranks are untraced */
};

/* Every rank is in exactly one group. The result must not outlast the run. */
struct ftr_stack_tree *ftr_stack_tree_read(const struct ftr_run *run);
void ftr_stack_tree_free(struct ftr_stack_tree *stacks);

/* Emits the list of groups. */
void ftr_stack_tree_emit(const struct ftr_stack_tree *stacks, struct ftr_emitter *emitter);

/* These add "ranks 0,4-7" and "in MPI_Recv for 58 s". Both are safe for a terminal. */
void ftr_members_describe(struct ftr_text *out, const struct ftr_members *members);
void ftr_stack_group_describe(struct ftr_text *out, const struct ftr_stack_group *group);
