/* The operations that one CQ has yet to report, found by context and direction. Contexts are only
 * compared: fitrace never writes into one. */
#pragma once

#include "record/calls/call.h"

struct ftr_post {
    const void *context;
    uint64_t id, ticks, peer;
    uint64_t in;            /* the enclosing call, or 0 */
    uint32_t site, in_site; /* 0 if none */
    uint32_t owner;
    bool receives;
    bool many;   /* FI_MULTI_RECV: it lasts until an entry says that the buffer is used up */
    bool unsure; /* another operation had the same context at the same time */
    struct ftr_post *next;
};

enum {
    FTR_POST_BUCKETS = 1024
};

struct ftr_post_queue {
    struct ftr_post *first, *last;
};

struct ftr_pending {
    struct ftr_post *spare;
    bool shared; /* several threads may use it, so `busy` guards the rest */
    _Atomic bool busy;
    bool incomplete; /* an operation was not noted, so no match is certain */
    uint32_t block_count;
    struct ftr_post_block *blocks;
    struct ftr_post_queue queues[FTR_POST_BUCKETS];
};

enum ftr_direction {
    FTR_TRANSMITS = 1,
    FTR_RECEIVES = 2,
};

/* The receives of all shared contexts whose endpoints use different queues. */
extern FTR_LOCAL struct ftr_pending ftr_scattered_receives;

struct ftr_pending *ftr_pending_new(bool shared); /* or NULL */
void ftr_pending_free(struct ftr_pending *pending);

void ftr_pending_add(struct ftr_pending *pending, struct ftr_call call,
                     const struct ftr_post *post);
void ftr_pending_withdraw(struct ftr_pending *pending, const void *context, uint64_t id);

/* Removes an endpoint's operations, and adds them to `to` unless that is NULL. */
void ftr_pending_move(struct ftr_pending *pending, uint32_t owner, struct ftr_pending *to);

/* Copies out the oldest match in one of the `directions`, and removes it unless it takes many
 * messages and is not `used_up`. False if there is none. */
bool ftr_pending_take(struct ftr_pending *pending, const void *context, unsigned directions,
                      bool used_up, struct ftr_post *found);
