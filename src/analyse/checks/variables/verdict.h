/* Judges one buffer of one call against the variables that it lies in. */
#pragma once

#include "analyse/checks/variables/misfit.h"
#include "read/variables/variables.h"

/* Whether the blocks of a datatype may lie in several variables, as differences of addresses allow.
 */
enum ftr_spread {
    FTR_ONE_VARIABLE = 1,
    FTR_VARIABLE_FOR_EACH_BLOCK,
    FTR_ANY_VARIABLES,
};

struct ftr_buffer {
    struct ftr_region region;
    enum ftr_spread spread;
    uint64_t anchor; /* if not 0: an address in the variable that the region is meant to lie in */
    bool is_reduced; /* MPI computes with it */
};

/* Why a datatype that does not fit may be meant. */
enum ftr_doubt {
    FTR_NO_DOUBT,
    FTR_SENT_WHOLE,     /* it covers the variable exactly, in other units */
    FTR_THROUGH_UNKNOWN /* an array, through code that may take it as work space */
};

struct ftr_verdict {
    struct ftr_variable variable; /* has no `declared` if the buffer is in order, or unknown */
    uint64_t beyond;              /* bytes past its limit */
    uint64_t offset;              /* of the buffer in it */
    struct ftr_misfit misfit;     /* has no `found` if the datatype fits */
    enum ftr_doubt doubt;
};

/* Addresses at which other buffers are in order too, or unknown. */
struct ftr_clear_range {
    uint64_t low, high;
    const struct ftr_datatype *type; /* just dense buffers of this type; NULL for any */
};

/* `clear` may be left empty. */
struct ftr_verdict ftr_judge_buffer(const struct ftr_stack_frame *frames, size_t count,
                                    const struct ftr_buffer *buffer, struct ftr_clear_range *clear);
