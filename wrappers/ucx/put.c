#include "ucx/put.h"

#include <netdb.h>

bool ftr_ucx_socket_text(char text[FTR_UCX_ADDRESS_TEXT], const void *address, size_t size)
{
    const struct sockaddr *socket = address;
    char host[INET6_ADDRSTRLEN], port[sizeof "65535"];
    if (!socket || size < sizeof(struct sockaddr_in) ||
        (socket->sa_family != AF_INET && socket->sa_family != AF_INET6) ||
        getnameinfo(socket, (socklen_t)size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    (void)snprintf(text, FTR_UCX_ADDRESS_TEXT, socket->sa_family == AF_INET ? "%s:%s" : "[%s]:%s",
                   host, port);
    return true;
}

void ftr_ucx_put_socket(struct ftr_thread *thread, const void *address, size_t size)
{
    char text[FTR_UCX_ADDRESS_TEXT];
    ftr_put_string(thread, ftr_ucx_socket_text(text, address, size) ? text : NULL);
}

void ftr_ucx_put_hidden(struct ftr_thread *thread, const void *secret)
{
    if (secret)
        ftr_put_name(thread, "hidden");
    else
        ftr_put_null(thread);
}

void ftr_ucx_put_setting(struct ftr_thread *thread, const char *name, const char *value)
{
    if (name && value)
        ftr_put_named_text(thread, name, value, strlen(value));
    else
        ftr_put_string(thread, value);
}

void ftr_ucx_put_cpus(struct ftr_thread *thread, const ucs_cpu_set_t *cpus)
{
    ftr_put_list(thread);
    for (int cpu = 0; cpu < UCS_CPU_SETSIZE; cpu++)
        if (ucs_cpu_is_set(cpu, cpus))
            ftr_put_word(thread, FTR_TYPE(UINT), (uint64_t)cpu);
    ftr_put_end(thread);
}

void ftr_ucx_put_tag_info(struct ftr_thread *thread, const ucp_tag_recv_info_t *info)
{
    if (info)
        ftr_put_struct(thread, &ftr_ucx_tag_recv_info,
                       (uint64_t[]){info->sender_tag, info->length});
    else
        ftr_put_null(thread);
}

void ftr_ucx_put_poll_eps(struct ftr_thread *thread, const ucp_stream_poll_ep_t *eps, ssize_t count)
{
    ftr_put_list(thread);
    for (ssize_t i = 0; i < count; i++) {
        ftr_put_map(thread);
        ftr_put_key_word(thread, "ep", &ftr_ucx_ucp_ep,
                         ftr_object_name(&ftr_factories[FTR_KIND_ucp_ep], (uintptr_t)eps[i].ep));
        ftr_put_key_word(thread, "user_data", FTR_TYPE(HEX), (uintptr_t)eps[i].user_data);
        ftr_put_end(thread);
    }
    ftr_put_end(thread);
}

void ftr_ucx_put_transport_entries(struct ftr_thread *thread, const void *entries, unsigned count,
                                   size_t entry_size)
{
    if (!entries || entry_size < sizeof(struct ftr_transport_entry))
        return ftr_put_null(thread);
    ftr_put_list(thread);
    for (unsigned i = 0; i < count; i++) {
        const struct ftr_transport_entry *entry =
            (const void *)((const char *)entries + i * entry_size);
        ftr_put_map(thread);
        ftr_put_key_string(thread, "transport_name", entry->transport_name);
        ftr_put_key_string(thread, "device_name", entry->device_name);
        ftr_put_end(thread);
    }
    ftr_put_end(thread);
}
