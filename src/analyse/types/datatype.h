/* What is known of a datatype. Equal ones are one object in a replay, so that ranks can compare
 * pointers, and last as long as it. */
#pragma once

#include "base/intmap.h"
#include "read/journal/value.h"

enum {
    FTR_BASIC_NAME_MAX = 40
};

/* `count` blocks of `length` bytes, `stride` apart. Offsets wrap around, as addresses do. */
struct ftr_vector {
    uint64_t offset, length, stride, count;
};

struct ftr_layout {
    struct ftr_vector *vectors;
    size_t count, capacity;
};

struct ftr_datatype {
    int64_t size, extent, true_lb, true_extent;
    bool contiguous; /* within one element */
    bool predefined;
    struct ftr_layout layout; /* of one element; empty if it is contiguous, or unknown */
    bool cut;                 /* the runs are only the beginning of the first element */
    int64_t repeat;           /* one element is the runs, so many times */
    size_t run_count;         /* 0 if the signature is unknown */
    struct ftr_type_run {
        char basic[FTR_BASIC_NAME_MAX]; /* "MPI_INT" */
        int64_t count;
        int family; /* equal for types that are stored alike; 0 if it is alone */
    } runs[];
};

/* From the body of a `handle` event; NULL if that has no size. `known` owns the result. */
const struct ftr_datatype *ftr_datatype_learn(struct ftr_intmap *known, struct ftr_value facts);

const struct ftr_datatype *ftr_datatype_with_layout(struct ftr_intmap *known,
                                                    const struct ftr_datatype *type,
                                                    const struct ftr_layout *layout);

/* The first place at which two type signatures differ. */
struct ftr_type_clash {
    int64_t element; /* from 0, in predefined types */
    const char *left, *right;
    bool harmless; /* here and further on the two are stored alike, as MPI_LONG and MPI_INT64_T */
};

/* Compares as far as both go. False if they agree so far, or if that cannot be known. MPI_BYTE and
 * MPI_PACKED agree with anything. */
bool ftr_signatures_clash(const struct ftr_datatype *left, int64_t left_count,
                          const struct ftr_datatype *right, int64_t right_count,
                          struct ftr_type_clash *clash);
