/* Brings together the parts of each collective, by their number on the communicator. */
#pragma once

#include "analyse/replay/state/state.h"

void ftr_collective_join(struct op *op);  /* when the part starts */
void ftr_collective_leave(struct op *op); /* when it completes; it may be freed */
void ftr_collective_free(struct collective *collective);

/* Stops waiting for members that can no longer join: their trace ended, or they freed the handle.
 */
void ftr_collectives_review(struct comm *comm);
/* A checkpoint has given the number of the member's last collective. */
void ftr_collectives_skip(const struct ftr_comm_view *view, uint64_t sequence);
