/* Adds up one process's calls as a summary would, but with no replay and no other journal. */
#pragma once

#include "read/totals/totals.h"

/* Goes on from the totals, which must outlast it. */
struct ftr_adder *ftr_adder_new(struct ftr_totals *totals);
void ftr_adder_free(struct ftr_adder *adder);

/* Takes each item of a reader, from the first. Calls that the totals had already add nothing. */
void ftr_adder_see(struct ftr_adder *adder, const struct ftr_item *item);
