/* Compares what the members of a collective send with what the others expect. */
#pragma once

#include "analyse/checks/mpi/common/report.h"
#include "base/intmap.h"

enum side {
    SENT,
    EXPECTED
};

/* Compares one sender with one receiver, by side. False if it reported a difference. */
bool ftr_shares_agree(struct ftr_diagnosis *diagnosis, const struct ftr_op *const ops[2],
                      const struct ftr_payload shares[2]);

/* Keeps the call's arrays of counts and types, if it has any, by the operation's address. */
void ftr_shares_keep(struct ftr_intmap *kept, const struct ftr_op *op, const struct ftr_item *call);
void ftr_shares_free(void *arrays); /* a value of that map, or NULL */

/* The members must agree on the function and the root. `first` is any of them. */
void ftr_shares_compare(struct ftr_diagnosis *diagnosis, const struct ftr_intmap *kept,
                        const struct ftr_collective *collective, const struct ftr_op *first);
