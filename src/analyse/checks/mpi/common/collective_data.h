/* Compares the block of data that each member of a collective sends with what its peer expects. */
#pragma once

#include "analyse/checks/mpi/common/report.h"
#include "base/intmap.h"

enum side {
    SENT,
    EXPECTED
};

/* Compares one block; both arrays are indexed by `enum side`. False if it reported a difference. */
bool ftr_blocks_agree(struct ftr_diagnosis *diagnosis, const struct ftr_op *const ops[2],
                      const struct ftr_payload payloads[2]);

/* Keeps the call's arrays of counts and types, if it has any, by the operation's address. */
void ftr_block_arrays_keep(struct ftr_intmap *kept, const struct ftr_op *op,
                           const struct ftr_item *call);
void ftr_block_arrays_free(void *arrays); /* a value of that map, or NULL */

/* The members must agree on the function and the root. `first` is any of them. */
void ftr_collective_compare_blocks(struct ftr_diagnosis *diagnosis, const struct ftr_intmap *kept,
                                   const struct ftr_collective *collective,
                                   const struct ftr_op *first);
