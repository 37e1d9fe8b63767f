/* Races that are held back until the replay has ended, since later calls may yet show an order. */
#pragma once

#include "analyse/checks/mpi/common/report.h"
#include "analyse/order/doubts.h"

/* The first member of a check's own record of a race. */
struct ftr_suspect {
    uint64_t key;               /* equal for races between the same lines */
    int64_t time;               /* of the later of the two calls, on the wall clock */
    struct ftr_doubt doubts[2]; /* one for each direction in which there may be an order */
    bool is_cleared;
};

enum {
    FTR_MAX_SUSPECTS = 128
};

struct ftr_suspects {
    struct ftr_suspect *list[FTR_MAX_SUSPECTS];
    size_t count;
};

/* Adds a zeroed record of `size` bytes. NULL if enough are held, in all or with this key. */
void *ftr_suspect_add(const struct ftr_diagnosis *diagnosis, struct ftr_suspects *suspects,
                      uint64_t key, size_t size);

/* For `conclude`: leaves only the suspects that are races. */
void ftr_suspects_judge(const struct ftr_diagnosis *diagnosis, struct ftr_suspects *suspects);

void ftr_suspects_free(struct ftr_suspects *suspects);
