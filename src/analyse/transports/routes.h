/* Which transports carried the traffic between each pair of hosts, in UCX and in libfabric. */
#pragma once

#include "analyse/replay/replay.h"
#include "base/table.h"

/* What the processes of one host sent to those of another, or of the same, in one way. */
struct ftr_route {
    const char *from, *to;  /* hosts; `to` is NULL if the peers were not traced or are not known */
    const char *library;    /* "UCX" or "libfabric" */
    const char *transports; /* "sysv/memory, cma/memory", or a provider */
    bool to_itself;         /* each process sent to itself */
    uint64_t transfers, bytes;
    uint64_t unsized;          /* transfers of unknown size, which `bytes` leaves out */
    struct ftr_task **senders; /* each once */
    size_t sender_count, sender_capacity;
    struct ftr_task *receiver; /* one of the first sender's peers, or NULL */
    char *key;
    UT_hash_handle hh;
};

/* Observes the replay. Without `counts_traffic` it knows only the endpoints. */
struct ftr_routes *ftr_routes_new(struct ftr_replay *replay, bool counts_traffic);
void ftr_routes_free(struct ftr_routes *routes);

/* After the replay: a table of those with traffic, the most bytes first. */
const struct ftr_route *ftr_routes_list(struct ftr_routes *routes);

/* The address of the peer of a UCX endpoint, and the transports to it; either may be NULL. */
struct ftr_endpoint_facts {
    const char *peer, *transports;
};
struct ftr_endpoint_facts ftr_routes_endpoint(const struct ftr_routes *routes,
                                              const struct ftr_task *task, struct ftr_value ep);

/* The traced process that has this address, as `task` saw it; or NULL. */
struct ftr_task *ftr_routes_owner(struct ftr_routes *routes, const struct ftr_task *task,
                                  const char *address);

/* The strings of a list, sorted and parted by ", ". The caller frees it. */
char *ftr_transports_text(struct ftr_value list);
