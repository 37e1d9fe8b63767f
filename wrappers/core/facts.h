/* Facts that a layer adds to `start` as it learns them. */
#pragma once

#include "record/encoding/event.h"

enum {
    FTR_MAX_LISTED = 64
};

/* A list of strings under one key. Static, with `key` set. */
struct ftr_listing {
    const char *key;
    unsigned count;
    char *texts[FTR_MAX_LISTED];
};

/* Adds the text unless it is listed already, or the list is full. */
void ftr_list_in_start(struct ftr_thread *thread, struct ftr_listing *listing, const char *text);

/* Lists the host's active RDMA ports as `rdma_devices`, each as DEVICE:PORT. */
void ftr_fact_rdma_devices(struct ftr_thread *thread);
