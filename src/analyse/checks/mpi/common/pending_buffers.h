/* The buffers that one process has lent to MPI, for the checks that look for overlaps. */
#pragma once

#include "analyse/checks/mpi/common/interval_tree.h"
#include "analyse/checks/mpi/common/report.h"

/* One operation's use of memory. It points to nothing that goes with the operation. */
struct ftr_access {
    struct ftr_region region;
    bool writes;
    struct ftr_call_info start;
    const struct ftr_function *maker;
    uint32_t made_at;
};

struct ftr_loan {
    struct ftr_span_node node;
    struct ftr_access access;
    struct ftr_loan *next;
    bool may_fall_short;     /* a receive, which need not fill its buffer */
    struct ftr_access rival; /* what it overlaps if it does; no `maker` if nothing */
    uint64_t rival_from;
};

/* A zeroed struct is an empty one. */
struct ftr_loans {
    struct ftr_span_node *by_writing[2];
};

enum {
    FTR_MAX_RIVALS = 8 /* that are looked at for one access */
};

/* False if the payload is empty, or its place unknown. */
FTR_INLINE bool ftr_region_of(const struct ftr_payload *payload, struct ftr_region *region)
{
    *region = (struct ftr_region){payload->address, payload->bytes, payload->type};
    return payload->bytes > 0 && payload->count > 0 && payload->type && payload->type->size > 0 &&
           payload->address != FTR_ABSENT;
}

void ftr_loans_add(struct ftr_loans *loans, struct ftr_loan *loan);
void ftr_loans_remove(struct ftr_loans *loans, struct ftr_loan *loan);

/* Finds the loans whose bounds overlap the access, where one of the two writes. */
size_t ftr_loans_near(const struct ftr_loans *loans, const struct ftr_access *access,
                      struct ftr_loan *found[FTR_MAX_RIVALS]);

/* Remembers answers of ftr_regions_meet(), since a halo exchange asks the same in every step. */
struct ftr_meetings {
    struct ftr_meeting {
        uint64_t key, offset;
        bool met;
    } slots[1 << 14];
};

bool ftr_meet(struct ftr_meetings *known, const struct ftr_region *one,
              const struct ftr_region *two, uint64_t *address);

/* Returns the finding if it is new. */
struct ftr_finding *ftr_report_overlap(struct ftr_diagnosis *diagnosis, enum ftr_severity severity,
                                       struct ftr_task *task, const struct ftr_access *one,
                                       const struct ftr_access *two, uint64_t address);
