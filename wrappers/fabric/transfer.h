/* What every data transfer does besides its record: name its peer, and await its completion. */
#pragma once

#include "fabric/objects/object.h"

/* From an fi_addr_t to the label of its address. Readers take no lock, so a table that has been
 * outgrown stays until its AV is closed. */
struct ftr_peer_table {
    struct ftr_peer_table *outgrown;
    uint64_t mask, used;
    struct {
        _Atomic uint64_t fi_addr; /* plus 1; 0 while free */
        _Atomic uint64_t label;
    } slots[];
};

void ftr_peer_table_free(struct ftr_peer_table *table);

/* The slot that holds the address, or else the free one where it belongs. */
FTR_INLINE uint64_t ftr_peer_slot(const struct ftr_peer_table *table, fi_addr_t fi_addr)
{
    uint64_t slot = (fi_addr * 0x9e3779b97f4a7c15 >> 32) & table->mask;
    while (table->slots[slot].fi_addr != fi_addr + 1 && table->slots[slot].fi_addr)
        slot = (slot + 1) & table->mask;
    return slot;
}

FTR_INLINE uint64_t ftr_connected_peer(const struct ftr_fid *ep)
{
    return ep->ep.peer ? ep->ep.peer : FTR_ABSENT;
}

FTR_INLINE uint64_t ftr_peer(const struct ftr_fid *ep, fi_addr_t fi_addr)
{
    const struct ftr_fid *av = ftr_linked(ep->ep.av);
    const struct ftr_peer_table *table = av ? av->av.peers : NULL;
    if (!table || fi_addr == FI_ADDR_UNSPEC)
        return ftr_connected_peer(ep);
    uint64_t label = table->slots[ftr_peer_slot(table, fi_addr & av->av.mask)].label;
    return label ? label : FTR_ABSENT;
}

/* A receive's address is ignored without FI_DIRECTED_RECV. */
FTR_INLINE uint64_t ftr_source_peer(const struct ftr_fid *ep, fi_addr_t fi_addr)
{
    return ep->ep.directed ? ftr_peer(ep, fi_addr) : ftr_connected_peer(ep);
}

struct ftr_posting {
    struct ftr_pending *pending; /* NULL if no completion will come */
    struct ftr_post post;
};

/* Where the side's operations wait for their completions, or NULL. */
FTR_INLINE struct ftr_pending *ftr_pending_of(const struct ftr_side *side)
{
    const struct ftr_fid *cq = ftr_linked(side->cq);
    return cq ? cq->cq.pending : side->scattered ? &ftr_scattered_receives : NULL;
}

FTR_INLINE struct ftr_posting ftr_posting(const struct ftr_side *side, const void *context,
                                          uint64_t flags, uint64_t peer)
{
    struct ftr_posting posting;
    posting.pending = !side->selective || flags & FI_COMPLETION ? ftr_pending_of(side) : NULL;
    posting.post.context = context;
    posting.post.peer = peer;
    posting.post.owner = side->owner;
    posting.post.receives = side->receives;
    posting.post.many = side->receives && flags & FI_MULTI_RECV;
    return posting;
}

/* Where another thread could read the completion before the call returns, the operation is noted
 * first. Elsewhere it is noted only once it has been accepted, which keeps retries cheap. */
FTR_INLINE void ftr_before_post(struct ftr_call call, const struct ftr_posting *posting)
{
    if (posting->pending && posting->pending->shared)
        ftr_pending_add(posting->pending, call, &posting->post);
}

FTR_INLINE void ftr_after_post(struct ftr_call call, const struct ftr_posting *posting, ssize_t ret)
{
    if (!posting->pending)
        return;
    if (ret == 0 && !posting->pending->shared)
        ftr_pending_add(posting->pending, call, &posting->post);
    else if (ret != 0 && posting->pending->shared)
        ftr_pending_withdraw(posting->pending, posting->post.context, call.id);
}

FTR_INLINE bool ftr_count_is_same(_Atomic uint64_t *last, uint64_t count)
{
    if (*last == count)
        return true;
    __atomic_store_n((uint64_t *)last, count, __ATOMIC_RELAXED);
    return false;
}
