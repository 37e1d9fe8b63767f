/* The world ranks that one process's ranks in communicators stand for. */
#pragma once

#include "base/intmap.h"
#include "read/journal/item.h"

enum {
    FTR_NO_PEER = -2,      /* MPI_PROC_NULL, no rank at all, or an unknown communicator */
    FTR_FOREIGN_PEER = -1, /* of another world */
};

/* `comms` maps the names of communicators to blocks for free(). */
void ftr_peers_learn(struct ftr_intmap *comms, const struct ftr_item *handle_event);
int ftr_peer_of(const struct ftr_intmap *comms, uint64_t comm, uint64_t rank);
