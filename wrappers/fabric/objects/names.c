#include "fabric/objects/names.h"

#include "fabric/address/address.h"
#include "fabric/library.h"
#include "record/encoding/define.h"
#include <rdma/fi_cm.h>

enum {
    CM_TABLE = 1,
    LONGEST_NAME = 2048, /* of lnx, with all the providers that it can link */
};

/* Opaque addresses have the size of an endpoint's own, which an AV needs to take an array apart. */
static void share_size(struct ftr_fid *ep, size_t size)
{
    if (ep->addr_format == FI_ADDR_STR || ep->addr_format == FTR_FORMAT_LINKED)
        return;
    for (struct ftr_fid *object = ep; object; object = ftr_linked(object->parent))
        if (object->kind != FTR_KIND_fabric)
            object->addr_size = size;
}

void ftr_named(struct ftr_thread *thread, struct ftr_fid *ep, const void *address, size_t size)
{
    char text[FTR_ADDRESS_TEXT];
    if (!size || !ftr_address_text(text, ep->addr_format, address, size))
        return;
    uint64_t label = ftr_define_label(text);
    if (label == ep->ep.address)
        return;
    ep->ep.address = label;
    share_size(ep, size);
    ftr_fact_address(thread, text);
    ftr_fid_describe(thread, ep);
}

/* A peer may know this process by an address that the program itself never asks for. */
void ftr_learn_name(struct ftr_thread *thread, struct ftr_fid *ep)
{
    const struct fi_ops_cm *cm = (const struct fi_ops_cm *)ftr_real_table(ep->fid, CM_TABLE);
    uint64_t address[LONGEST_NAME / sizeof(uint64_t)] = {0};
    size_t size = sizeof address;
    /* lnx leaves `size` as it was. */
    if (cm && cm->getname && cm->getname(ep->fid, address, &size) == 0 &&
        (size < sizeof address || ep->addr_format == FTR_FORMAT_LINKED))
        ftr_named(thread, ep, address, size);
}

void ftr_learn_peer(struct ftr_thread *thread, struct ftr_fid *ep)
{
    const struct fi_ops_cm *cm = (const struct fi_ops_cm *)ftr_real_table(ep->fid, CM_TABLE);
    uint64_t address[FTR_ADDRESS_TEXT / sizeof(uint64_t)] = {0};
    size_t size = sizeof address;
    if (!ep->ep.peer && cm && cm->getpeer &&
        cm->getpeer((struct fid_ep *)ep->fid, address, &size) == 0 && size < sizeof address)
        ep->ep.peer = ftr_address_label(ep->addr_format, address, size);
    ftr_learn_name(thread, ep);
}

uint64_t ftr_connecting(struct ftr_fid *ep, const void *address)
{
    uint64_t label = ftr_address_label(ep->addr_format, address, ep->addr_size);
    if (label && ftr_fid_is_known(ep))
        ep->ep.peer = label;
    return ftr_connected_peer(ep);
}
