#include "fabric/objects/close.h"

#include "fabric/objects/error_text.h"
#include "fabric/transfer.h"

enum {
    CHILDREN_SHOWN = 64
};

struct child_search {
    const struct ftr_fid *parent;
    struct ftr_thread *thread; /* NULL to count only */
    uint64_t count;
};

void ftr_closing(struct ftr_fid *object)
{
    if (object->kind == FTR_KIND_ep)
        ftr_endpoint_set_enabled(object, false);
    /* Another thread may get the same address as soon as the provider frees it. */
    if (ftr_fid_is_known(object))
        ftr_handle_remove(&object->handle);
}

void ftr_closed(struct ftr_fid *object, int ret)
{
    if (ret != 0 && ftr_fid_is_known(object))
        ftr_handle_insert(&object->handle, (uintptr_t)object->fid, 0);
}

void ftr_forget_closed(struct ftr_thread *thread, struct ftr_fid *object, int ret)
{
    if (ret != 0 || !ftr_fid_is_known(object))
        return;
    if (object->kind == FTR_KIND_ep && !object->ep.is_alias) {
        ftr_pending_move(ftr_pending_of(&object->ep.tx), object->ep.tx.owner, NULL);
        ftr_pending_move(ftr_pending_of(&object->ep.rx), object->ep.rx.owner, NULL);
    } else if (object->kind == FTR_KIND_cq) {
        ftr_pending_free(object->cq.pending);
    } else if (object->kind == FTR_KIND_av) {
        ftr_peer_table_free(object->av.peers);
    }
    ftr_handle_release(thread, &object->handle);
}

static bool is_bound(const struct ftr_fid *object, const struct ftr_fid *to)
{
    for (unsigned i = 0; i < object->binding_count && i < FTR_MAX_BINDINGS; i++)
        if (ftr_linked(object->bindings[i].to) == to)
            return true;
    return false;
}

static void visit_child(struct ftr_handle *handle, void *context)
{
    struct child_search *search = context;
    const struct ftr_fid *child = (const struct ftr_fid *)handle;
    bool descends = ftr_linked(child->parent) == search->parent;
    if (!handle->live || !(descends || is_bound(child, search->parent)))
        return;
    struct ftr_thread *thread = search->thread;
    if (++search->count > CHILDREN_SHOWN || !thread)
        return;
    ftr_put_map(thread);
    ftr_put_key(thread, "name");
    ftr_put_fid_name(thread, child);
    ftr_put_key_name(thread, "relation", descends ? "opened" : "bound");
    ftr_put_key_word(thread, "made_by", FTR_TYPE(UINT), handle->made_by);
    ftr_put_key_word(thread, "at", FTR_TYPE(SITE), handle->site);
    if (child->kind == FTR_KIND_mr) {
        ftr_put_key_word(thread, "len", FTR_TYPE(UINT), child->mr.bytes);
        ftr_put_key_word(thread, "key", &ftr_fi_key, child->mr.key);
    }
    ftr_put_end(thread);
}

static uint64_t visit_children(const struct ftr_fid *parent, struct ftr_thread *thread)
{
    struct child_search search = {parent, thread, 0};
    for (unsigned kind = 0; kind < FTR_KINDS; kind++)
        ftr_handles_visit(&ftr_factories[kind], visit_child, &search);
    return search.count;
}

void ftr_put_children(struct ftr_thread *thread, const struct ftr_fid *object, int ret)
{
    if (ret != -FI_EBUSY)
        return;
    ftr_put_list(thread);
    visit_children(object, thread);
    ftr_put_end(thread);
}

uint64_t ftr_child_count(const struct ftr_fid *object, int ret)
{
    return ret == -FI_EBUSY ? visit_children(object, NULL) : FTR_ABSENT;
}
