#include "fabric/objects/endpoint.h"

#include "fabric/address/address.h"
#include "fabric/discovery/probe.h"
#include "fabric/objects/domain.h"
#include "fabric/objects/error_text.h"
#include "fabric/objects/names.h"

static struct ftr_lock bindings_lock = FTR_LOCK_INITIALIZER;

static void publish(struct ftr_thread *thread, struct ftr_fid *ep)
{
    ep->ep.rx.receives = true;
    ep->ep.tx.owner = ep->ep.rx.owner = (uint32_t)ep->handle.name;
    ftr_fid_publish(thread, ep);
}

void ftr_endpoint_opened(const struct ftr_wrapped *call, struct ftr_fid *parent, enum ftr_kind kind,
                         void *fid, const struct fi_info *info)
{
    ftr_probe_cancel();
    struct ftr_fid *ep = ftr_fid_new(call, parent, kind, fid);
    if (!ep)
        return;
    if (info) {
        ftr_take_address_format(ep, info);
        ep->ep.tx.op_flags = info->tx_attr ? info->tx_attr->op_flags : 0;
        ep->ep.rx.op_flags = info->rx_attr ? info->rx_attr->op_flags : 0;
        ep->ep.directed = info->caps & FI_DIRECTED_RECV;
        ep->ep.connected = info->ep_attr && info->ep_attr->type == FI_EP_MSG;
        if (ep->ep.connected && kind == FTR_KIND_ep && info->dest_addrlen)
            ep->ep.peer = ftr_address_label(ep->addr_format, info->dest_addr, info->dest_addrlen);
    }
    publish(call->thread, ep);
}

void ftr_context_opened(const struct ftr_wrapped *call, struct ftr_fid *parent, void *fid,
                        const struct ftr_fi_tx_attr *tx, const struct ftr_fi_rx_attr *rx)
{
    struct ftr_fid *ep = ftr_fid_new(call, parent, FTR_KIND_ep, fid);
    if (!ep)
        return;
    if (parent->kind == FTR_KIND_ep)
        ep->ep = parent->ep;
    if (tx)
        ep->ep.tx.op_flags = tx->op_flags;
    if (rx) {
        ep->ep.rx.op_flags = rx->op_flags;
        ep->ep.directed |= (rx->caps & FI_DIRECTED_RECV) != 0;
    }
    publish(call->thread, ep);
}

/* With FI_PEER the caller lends its own context, and a provider may return none. */
void ftr_shared_context_opened(const struct ftr_wrapped *call, struct ftr_fid *domain,
                               struct fid_ep **context, const struct ftr_fi_rx_attr *attr)
{
    static const uint64_t peer_flag = UINT64_C(1) << 43;
    if (context && !(attr && attr->op_flags & peer_flag))
        ftr_context_opened(call, domain, *context, NULL, attr);
}

static void set_op_flags(struct ftr_fid *ep, uint64_t flags)
{
    if (flags & FI_TRANSMIT)
        ep->ep.tx.op_flags = flags;
    if (flags & FI_RECV)
        ep->ep.rx.op_flags = flags;
}

static void aliased(const struct ftr_wrapped *call, struct ftr_fid *original,
                    const struct fi_alias *request)
{
    struct ftr_fid *alias = ftr_fid_new(call, original, original->kind, *request->fid);
    if (!alias)
        return;
    /* Its operations are the original's, and outlive the alias. */
    if (alias->kind == FTR_KIND_ep) {
        alias->ep = original->ep;
        alias->ep.is_alias = true;
        set_op_flags(alias, request->flags);
    }
    ftr_fid_publish(call->thread, alias);
}

/* Receives that are posted to a shared context complete on the queues of its endpoints. */
static void route_shared_receives(const struct ftr_fid *ep)
{
    struct ftr_fid *srx = ftr_linked(ep->ep.srx);
    struct ftr_fid *cq = ftr_linked(ep->ep.rx.cq);
    if (!srx)
        return;
    if (!ftr_linked(srx->ep.av))
        srx->ep.av = ep->ep.av;
    if (cq)
        cq->cq.serves_shared_context = true;
    if (!cq || srx->ep.rx.scattered)
        return;
    struct ftr_fid *earlier = ftr_linked(srx->ep.rx.cq);
    srx->ep.rx.scattered = earlier && earlier != cq;
    if (srx->ep.rx.scattered)
        ftr_pending_move(earlier->cq.pending, srx->ep.rx.owner, &ftr_scattered_receives);
    srx->ep.rx.cq = srx->ep.rx.scattered ? (struct ftr_link){0} : ep->ep.rx.cq;
    srx->ep.rx.selective = ep->ep.rx.selective;
}

static void bind_side(struct ftr_side *side, struct ftr_fid *cq, uint64_t flags)
{
    side->cq = ftr_link_to(cq);
    side->selective = flags & FI_SELECTIVE_COMPLETION;
}

static void bind_endpoint(struct ftr_fid *ep, struct ftr_fid *to, uint64_t flags)
{
    if (to->kind == FTR_KIND_av)
        ep->ep.av = ftr_link_to(to);
    if (to->kind == FTR_KIND_ep)
        ep->ep.srx = ftr_link_to(to);
    if (to->kind == FTR_KIND_cq && flags & FI_TRANSMIT)
        bind_side(&ep->ep.tx, to, flags);
    if (to->kind == FTR_KIND_cq && flags & FI_RECV)
        bind_side(&ep->ep.rx, to, flags);
    route_shared_receives(ep);
}

/* A scalable endpoint may get its AV after its contexts were opened. */
static void share_av(struct ftr_handle *handle, void *context)
{
    struct ftr_fid *child = (struct ftr_fid *)handle;
    const struct ftr_fid *sep = context;
    if (ftr_linked(child->parent) == sep && !ftr_linked(child->ep.av))
        child->ep.av = sep->ep.av;
}

void ftr_bound(struct ftr_thread *thread, struct ftr_fid *object, struct fid *to, uint64_t flags)
{
    struct ftr_fid *target = ftr_fid_find_any(to);
    if (!ftr_fid_is_known(target))
        return;
    ftr_lock(&bindings_lock);
    if (object->kind == FTR_KIND_ep)
        bind_endpoint(object, target, flags);
    if (object->fclass == FI_CLASS_SEP && target->kind == FTR_KIND_av)
        ftr_handles_visit(&ftr_factories[FTR_KIND_ep], share_av, object);
    unsigned index = 0;
    while (index < object->binding_count && ftr_linked(object->bindings[index].to))
        index++;
    if (index < FTR_MAX_BINDINGS) {
        object->bindings[index] = (struct ftr_binding){ftr_link_to(target), flags};
        object->binding_count += index == object->binding_count;
    }
    ftr_unlock(&bindings_lock);
    ftr_shadow_bindings(object);
    ftr_fid_describe(thread, object);
}

void ftr_unbound(struct ftr_thread *thread, struct ftr_fid *object, struct fid *from)
{
    struct ftr_fid *target = ftr_fid_find_any(from);
    ftr_lock(&bindings_lock);
    for (unsigned i = 0; i < object->binding_count; i++)
        if (ftr_linked(object->bindings[i].to) == target)
            object->bindings[i].to.name = FTR_ABSENT;
    ftr_unlock(&bindings_lock);
    ftr_fid_describe(thread, object);
}

void ftr_shadow_lift_unless_enabled(struct fid *fid, enum ftr_kind kind)
{
    if (kind == FTR_KIND_ep && !ftr_fid_of(kind, fid)->ep.enabled)
        ftr_shadow_lift(fid, kind);
}

void ftr_shadow_bindings(const struct ftr_fid *object)
{
    for (unsigned i = 0; i < object->binding_count; i++) {
        const struct ftr_fid *bound = ftr_linked(object->bindings[i].to);
        if (bound)
            ftr_shadow_apply(bound->fid, bound->kind);
    }
}

void ftr_controlled(const struct ftr_wrapped *call, struct ftr_fid *object, int command, void *arg)
{
    ftr_shadow_bindings(object);
    if (command == FI_ALIAS && arg)
        aliased(call, object, arg);
    if (object->kind != FTR_KIND_ep)
        return;
    if (command == FI_SETOPSFLAG && arg)
        set_op_flags(object, *(const uint64_t *)arg);
    if (command != FI_ENABLE)
        return;
    ftr_endpoint_set_enabled(object, true);
    /* Not a scalable endpoint: opx takes its name from contexts that may not be enabled yet. */
    if (!object->ep.connected && object->fclass == FI_CLASS_EP)
        ftr_learn_name(call->thread, object);
}
