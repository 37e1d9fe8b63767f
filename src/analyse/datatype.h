/* What is known of a datatype. Equal ones are one object in a replay, so that ranks can compare
 * pointers, and last as long as it. */
#pragma once

#include "analyse/intmap.h"
#include "read/value.h"

enum {
    FTR_BASIC_NAME_MAX = 40
};

struct ftr_datatype {
    int64_t size, extent, true_lb, true_extent;
    bool contiguous; /* within one element */
    bool predefined;
    bool cut;         /* the runs are only the beginning of the first element */
    int64_t repeat;   /* one element is the runs, so many times */
    size_t run_count; /* 0 if the signature is unknown */
    struct ftr_type_run {
        char basic[FTR_BASIC_NAME_MAX]; /* "MPI_INT" */
        int64_t count;
    } runs[];
};

/* From the body of a `handle` event; NULL if that has no size. `known` owns the result. */
const struct ftr_datatype *ftr_datatype_learn(struct ftr_intmap *known, struct ftr_value facts);

/* The first place at which two type signatures differ. */
struct ftr_type_clash {
    int64_t element; /* from 0, in predefined types */
    const char *left, *right;
};

/* Compares as far as both go. False if they agree so far, or if that cannot be known. MPI_BYTE and
 * MPI_PACKED agree with anything. */
bool ftr_signatures_clash(const struct ftr_datatype *left, int64_t left_count,
                          const struct ftr_datatype *right, int64_t right_count,
                          struct ftr_type_clash *clash);
