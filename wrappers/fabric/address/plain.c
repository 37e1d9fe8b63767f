#include "fabric/address/plain.h"

#include <arpa/inet.h>
#include <rdma/fabric.h>
#include <stdio.h>
#include <string.h>

enum {
    FORMAT_SOCKADDR_IP = 17, /* since 2.0 */
    SOCKADDR_IB_SIZE = 48,
    FAMILY_IB = 27,
    OPAQUE_MAX = (FTR_ADDRESS_TEXT - sizeof "0x") / 2,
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

size_t ftr_plain_address_text(char *text, uint32_t format, const void *address, size_t size)
{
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
    default:
        return opaque_text(text, address, size);
    }
}
