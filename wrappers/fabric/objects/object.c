#include "fabric/objects/object.h"

#include <rdma/fi_domain.h>

struct ftr_fid *_Atomic ftr_fid_cache[FTR_FID_CACHE];
struct ftr_fid ftr_unknown_fid = {.handle.name = FTR_ABSENT, .kind = FTR_KIND_fid};

struct ftr_fid *ftr_fid_find(enum ftr_kind kind, const void *fid)
{
    struct ftr_fid *object =
        (struct ftr_fid *)ftr_handle_find(&ftr_factories[kind], (uintptr_t)fid, 0);
    if (!object)
        return &ftr_unknown_fid;
    *ftr_fid_cached(fid) = object;
    return object;
}

struct ftr_fid *ftr_fid_find_any(const void *fid)
{
    struct ftr_fid *object = &ftr_unknown_fid;
    for (unsigned kind = 0; fid && kind < FTR_KINDS && !ftr_fid_is_known(object); kind++)
        object = ftr_fid_of(kind, fid);
    return object;
}

void ftr_put_fid_name(struct ftr_thread *thread, const struct ftr_fid *object)
{
    ftr_put_word(thread, ftr_factories[object->kind].type, object->handle.name);
}

void ftr_put_fid(struct ftr_thread *thread, const void *fid)
{
    const struct ftr_fid *object = ftr_fid_find_any(fid);
    if (fid && !ftr_fid_is_known(object))
        ftr_put_word(thread, FTR_TYPE(HEX), (uintptr_t)fid);
    else
        ftr_put_fid_name(thread, object);
}

struct ftr_fid *ftr_fid_new(const struct ftr_wrapped *call, struct ftr_fid *parent,
                            enum ftr_kind kind, void *fid)
{
    struct ftr_fid *object =
        fid ? (struct ftr_fid *)ftr_object_record(call, &ftr_factories[kind]) : NULL;
    if (!object)
        return NULL;
    object->fid = fid;
    object->kind = kind;
    object->fclass = object->fid->fclass;
    if (parent) {
        object->parent = ftr_link_to(parent);
        object->provider = parent->provider;
        object->api_version = parent->api_version;
        object->addr_format = parent->addr_format;
        object->addr_size = parent->addr_size;
        object->serialised = parent->serialised;
        object->layered = parent->layered;
        object->unspecified_cq_format = parent->unspecified_cq_format;
        object->strings = parent->strings;
    }
    return object;
}

void ftr_fid_publish(struct ftr_thread *thread, struct ftr_fid *object)
{
    ftr_shadow_apply(object->fid, object->kind);
    ftr_handle_insert(&object->handle, (uintptr_t)object->fid, 0);
    ftr_fid_describe(thread, object);
}

void ftr_opened(const struct ftr_wrapped *call, struct ftr_fid *parent, enum ftr_kind kind,
                void *fid)
{
    struct ftr_fid *object = ftr_fid_new(call, parent, kind, fid);
    if (object)
        ftr_fid_publish(call->thread, object);
}

static void put_label(struct ftr_thread *thread, const char *key, uint64_t label)
{
    if (label)
        ftr_put_key_word(thread, key, FTR_TYPE(LABEL), label);
}

static void put_bindings(struct ftr_thread *thread, const struct ftr_fid *object)
{
    ftr_put_key(thread, "bindings");
    ftr_put_list(thread);
    for (unsigned i = 0; i < object->binding_count; i++) {
        const struct ftr_fid *bound = ftr_linked(object->bindings[i].to);
        if (!bound)
            continue;
        ftr_put_map(thread);
        ftr_put_key(thread, "fid");
        ftr_put_fid_name(thread, bound);
        ftr_put_key_word(thread, "flags",
                         object->kind == FTR_KIND_domain ? &ftr_fi_domain_bind_flags
                                                         : &ftr_fi_bind_flags,
                         object->bindings[i].flags);
        ftr_put_end(thread);
    }
    ftr_put_end(thread);
}

void ftr_fid_describe(struct ftr_thread *thread, struct ftr_fid *object)
{
    struct ftr_event event = ftr_handle_describe_begin(thread, &object->handle);
    ftr_put_key_word(thread, "class", &ftr_fi_fclass, object->fclass);
    const struct ftr_fid *parent = ftr_linked(object->parent);
    if (parent) {
        ftr_put_key(thread, "parent");
        ftr_put_fid_name(thread, parent);
    }
    put_label(thread, "provider", object->provider);
    if (object->binding_count)
        put_bindings(thread, object);
    if (object->kind == FTR_KIND_ep || object->kind == FTR_KIND_pep) {
        put_label(thread, "address", object->ep.address);
        put_label(thread, "peer", object->ep.peer);
    } else if (object->kind == FTR_KIND_cq) {
        ftr_put_key_word(thread, "cq_format", &ftr_fi_cq_format, (uint64_t)object->cq.format);
    } else if (object->kind == FTR_KIND_mr) {
        ftr_put_key_word(thread, "len", FTR_TYPE(UINT), object->mr.bytes);
        ftr_put_key_word(thread, "key", &ftr_fi_key, object->mr.key);
    }
    ftr_handle_describe_end(thread, &object->handle, event);
}
