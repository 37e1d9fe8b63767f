/* Addresses as people read them, and those of an endpoint and its peer. No name is looked up. */
#include "fabric/hooks.h"

#include "record/encoding/define.h"
#include <arpa/inet.h>
#include <rdma/fi_cm.h>
#include <stdio.h>

enum {
    FORMAT_SOCKADDR_IP = 17, /* since 2.0 */
    SOCKADDR_IB_SIZE = 48,
    FAMILY_IB = 27,
    OPAQUE_MAX = (FTR_ADDRESS_TEXT - sizeof "0x") / 2,
    CM_TABLE = 1,
    LONGEST_NAME = 2048, /* of lnx, with all the providers that it can link */
};

static size_t opaque_text(char *text, const uint8_t *address, size_t size)
{
    if (size > OPAQUE_MAX)
        return 0;
    text += sprintf(text, "0x");
    for (size_t i = 0; i < size; i++)
        text += sprintf(text, "%02x", address[i]);
    return size;
}

/* The bytes may lie at any alignment. */
static size_t socket_text(char *text, const void *address, size_t size)
{
    sa_family_t family = AF_UNSPEC;
    size_t room = size ? size : SIZE_MAX;
    if (room >= sizeof family)
        memcpy(&family, address, sizeof family);
    char host[INET6_ADDRSTRLEN];
    if (family == AF_INET && room >= sizeof(struct sockaddr_in)) {
        struct sockaddr_in ip;
        memcpy(&ip, address, sizeof ip);
        inet_ntop(AF_INET, &ip.sin_addr, host, sizeof host);
        (void)snprintf(text, FTR_ADDRESS_TEXT, "%s:%u", host, ntohs(ip.sin_port));
        return sizeof ip;
    }
    if (family == AF_INET6 && room >= sizeof(struct sockaddr_in6)) {
        struct sockaddr_in6 ip;
        memcpy(&ip, address, sizeof ip);
        inet_ntop(AF_INET6, &ip.sin6_addr, host, sizeof host);
        (void)snprintf(text, FTR_ADDRESS_TEXT, "[%s]:%u", host, ntohs(ip.sin6_port));
        return sizeof ip;
    }
    return opaque_text(text, address,
                       family == FAMILY_IB && room >= SOCKADDR_IB_SIZE ? SOCKADDR_IB_SIZE : size);
}

size_t ftr_address_text(char *text, uint32_t format, const void *address, size_t size)
{
    if (!address)
        return 0;
    switch (format) {
    case FI_SOCKADDR:
    case FI_SOCKADDR_IN:
    case FI_SOCKADDR_IN6:
    case FI_SOCKADDR_IB:
    case FORMAT_SOCKADDR_IP:
        return socket_text(text, address, size);
    case FI_ADDR_STR: {
        size_t length = strnlen(address, size ? size : SIZE_MAX);
        (void)snprintf(text, FTR_ADDRESS_TEXT, "%.*s",
                       (int)(length < FTR_ADDRESS_TEXT ? length : FTR_ADDRESS_TEXT),
                       (const char *)address);
        return length + 1;
    }
    case FTR_FORMAT_LINKED:
        return ftr_linked_address_text(text, address, size);
    default:
        return opaque_text(text, address, size);
    }
}

uint64_t ftr_address_label(uint32_t format, const void *address, size_t size)
{
    char text[FTR_ADDRESS_TEXT];
    return ftr_address_text(text, format, address, size) ? ftr_define_label(text) : 0;
}

void ftr_put_address(struct ftr_thread *thread, uint32_t format, const void *address, size_t size)
{
    char text[FTR_ADDRESS_TEXT];
    ftr_put_string(thread, ftr_address_text(text, format, address, size) ? text : NULL);
}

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
