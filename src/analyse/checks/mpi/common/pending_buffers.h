/* The buffers of one process that MPI is still using, for the checks that look for overlaps. */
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

struct ftr_pending_buffer {
    struct ftr_interval node;
    struct ftr_access access;
    struct ftr_pending_buffer *next;
    bool may_fall_short;        /* a receive, which need not fill its buffer */
    struct ftr_access conflict; /* what it overlaps if it is filled; no `maker` if nothing */
    uint64_t conflict_from;     /* the first address in both */
};

/* Those that are read and those that are written. A zeroed struct is an empty set. */
struct ftr_buffer_set {
    struct ftr_interval *by_writing[2];
};

enum {
    FTR_MAX_CONFLICTS = 8 /* that are looked at for one access */
};

/* False if the payload is empty, or its place unknown. */
FTR_INLINE bool ftr_region_of(const struct ftr_payload *payload, struct ftr_region *region)
{
    *region = (struct ftr_region){payload->address, payload->bytes, payload->type};
    return payload->bytes > 0 && payload->count > 0 && payload->type && payload->type->size > 0 &&
           payload->address != FTR_ABSENT;
}

void ftr_buffer_set_add(struct ftr_buffer_set *set, struct ftr_pending_buffer *pending);
void ftr_buffer_set_remove(struct ftr_buffer_set *set, struct ftr_pending_buffer *pending);

void ftr_pending_buffers_free(void *first); /* a list, by `next` */

/* Finds the buffers whose bounds overlap the access, where one of the two writes. */
size_t ftr_buffer_set_find(const struct ftr_buffer_set *set, const struct ftr_access *access,
                           struct ftr_pending_buffer *found[FTR_MAX_CONFLICTS]);

/* Remembers answers of ftr_regions_meet(), since a halo exchange asks the same in every step. */
struct ftr_overlap_cache {
    struct ftr_overlap_answer {
        uint64_t key, offset;
        bool overlaps;
    } slots[1 << 14];
};

/* True if the regions share a byte; `address` is then the first. */
bool ftr_overlaps(struct ftr_overlap_cache *cache, const struct ftr_region *one,
                  const struct ftr_region *two, uint64_t *address);

/* Returns the finding if it is new. */
struct ftr_finding *ftr_report_overlap(struct ftr_diagnosis *diagnosis, enum ftr_severity severity,
                                       struct ftr_task *task, const struct ftr_access *one,
                                       const struct ftr_access *two, uint64_t address);
