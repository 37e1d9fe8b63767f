/* Communicators between a spawned world and its parents. Each side records the other's members as
 * unknown, so the two are paired by their sizes and by when the world started. */
#pragma once

#include "analyse/replay/state/state.h"

/* What both worlds agree on about a communicator between them. Its size is 0 for any other. */
struct two_worlds {
    uint64_t key;
    int size;
    const int *worlds, *ranks; /* its members, each world's in their order */
    bool in_second_group;      /* the task is, if it is an intercommunicator */
};

struct two_worlds ftr_two_worlds_of(struct task *task, const struct ftr_item *handle_event);
