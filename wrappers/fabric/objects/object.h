/* The table of libfabric objects. Each has a record, found by the address of its fid. */
#pragma once

#include "fabric/objects/shadow.h"
#include "fabric/pending.h"
#include "record/runtime/lock.h"
#include <string.h>

enum {
    FTR_MAX_BINDINGS = 12,
    FTR_FID_CACHE = 512,
};

/* Refers to an object that may be closed first. */
struct ftr_link {
    struct ftr_fid *object;
    uint64_t name;
};

struct ftr_binding {
    struct ftr_link to;
    uint64_t flags;
};

/* The transmit or the receive side of an endpoint. */
struct ftr_side {
    struct ftr_link cq;
    uint64_t op_flags;
    uint32_t owner; /* the endpoint's name */
    bool receives, selective;
    bool scattered; /* a shared context whose completions go to several queues */
};

struct ftr_fid {
    struct ftr_handle handle;
    struct fid *fid;
    enum ftr_kind kind;
    size_t fclass;
    struct ftr_link parent;

    /* These are inherited from the parent. */
    uint64_t provider; /* a label */
    uint32_t api_version, addr_format;
    size_t addr_size; /* of an address that does not tell its own; 0 if unknown */
    bool serialised;  /* the threading model keeps two threads from using one CQ at once */
    bool layered;     /* a utility provider, such as rxm, stands over another */
    uint8_t unspecified_cq_format; /* what FI_CQ_FORMAT_UNSPEC stands for, if that is known */
    enum {
        FTR_STRINGS_UNKNOWN,
        FTR_STRINGS_PACKED,
        FTR_STRINGS_POINTERS,
    } strings; /* how fi_av_insert takes FI_ADDR_STR */

    _Atomic unsigned binding_count;
    struct ftr_binding bindings[FTR_MAX_BINDINGS];

    union {
        struct {
            struct ftr_side tx, rx;
            struct ftr_link av, srx;
            uint64_t peer, address; /* labels, or 0 */
            bool connected, directed, is_alias, enabled;
        } ep;
        struct {
            int format;
            struct ftr_pending *pending;
            bool serves_shared_context;
        } cq;
        struct {
            struct ftr_peer_table *_Atomic peers;
            uint64_t mask; /* of an fi_addr_t without its receive context */
            uint64_t next_index;
            bool in_sequence; /* a table from which nothing was removed */
        } av;
        struct {
            uint64_t bytes, key;
        } mr;
        _Atomic uint64_t counts[2]; /* a counter's last readings: successes and errors */
    };
};

extern FTR_LOCAL struct ftr_fid *_Atomic ftr_fid_cache[FTR_FID_CACHE];
extern FTR_LOCAL struct ftr_fid ftr_unknown_fid;

/* Never NULL: an fid that is not open gives a blank record, which must not be changed. */
struct ftr_fid *ftr_fid_find(enum ftr_kind kind, const void *fid);
struct ftr_fid *ftr_fid_find_any(const void *fid); /* never reads the fid */

FTR_INLINE struct ftr_fid *_Atomic *ftr_fid_cached(const void *fid)
{
    return &ftr_fid_cache[((uintptr_t)fid * 0x9e3779b97f4a7c15 >> 32) % FTR_FID_CACHE];
}

FTR_INLINE struct ftr_fid *ftr_fid_of(enum ftr_kind kind, const void *fid)
{
    struct ftr_fid *object = *ftr_fid_cached(fid);
    if (FTR_LIKELY(object && object->handle.live && object->fid == fid))
        return object;
    return ftr_fid_find(kind, fid);
}

FTR_INLINE bool ftr_fid_is_known(const struct ftr_fid *object)
{
    return object != &ftr_unknown_fid;
}

FTR_INLINE struct ftr_link ftr_link_to(struct ftr_fid *object)
{
    return (struct ftr_link){object, object->handle.name};
}

/* NULL if there is none, or it was closed. */
FTR_INLINE struct ftr_fid *ftr_linked(struct ftr_link link)
{
    return link.object && link.object->handle.live && link.object->handle.name == link.name
               ? link.object
               : NULL;
}

/* Opening takes two steps, between which the caller fills in what its class needs. The first
 * returns NULL if memory ran out, and the object then stays untraced. */
struct ftr_fid *ftr_fid_new(const struct ftr_wrapped *call, struct ftr_fid *parent,
                            enum ftr_kind kind, void *fid);
void ftr_fid_publish(struct ftr_thread *thread, struct ftr_fid *object);

void ftr_fid_describe(struct ftr_thread *thread, struct ftr_fid *object);

void ftr_put_fid_name(struct ftr_thread *thread, const struct ftr_fid *object);
void ftr_put_fid(struct ftr_thread *thread, const void *fid);

/* Both steps of opening, for a class that has no facts of its own. */
void ftr_opened(const struct ftr_wrapped *call, struct ftr_fid *parent, enum ftr_kind kind,
                void *fid);
