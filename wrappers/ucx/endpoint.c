#include "ucx/endpoint.h"

#include "core/facts.h"
#include "record/encoding/define.h"
#include "ucx/library.h"
#include "ucx/put.h"
#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LANES = 64,
    LANE_TEXT = 80,
    ATTR_TRANSPORTS = 1 << 3, /* since 1.14 */
};

/* Each is TRANSPORT/DEVICE, and none repeats. */
struct lanes {
    unsigned count;
    char texts[MAX_LANES][LANE_TEXT];
};

_Atomic unsigned ftr_ucx_unsettled;

static void add_lane(struct lanes *lanes, const char *transport, const char *device)
{
    if (lanes->count == MAX_LANES || !transport || !device || !*device)
        return; /* a connection manager has no device, and carries no data */
    char *text = lanes->texts[lanes->count];
    (void)snprintf(text, LANE_TEXT, "%.15s/%.63s", transport, device);
    unsigned index = 0;
    while (strcmp(lanes->texts[index], text) != 0)
        index++;
    lanes->count += index == lanes->count;
}

static void query_lanes(struct lanes *lanes, void *ep)
{
    struct ftr_transport_entry entries[MAX_LANES] = {{0}};
    struct ftr_ucp_ep_attr attr = {.field_mask = ATTR_TRANSPORTS,
                                   .transports = {entries, MAX_LANES, sizeof *entries}};
    if (ucp_ep_query(ep, (ucp_ep_attr_t *)&attr) != UCS_OK)
        return;
    for (unsigned i = 0; i < attr.transports.count; i++)
        add_lane(lanes, entries[i].transport_name, entries[i].device_name);
}

/* Reads lines such as "#  lane[0]:  2:rc_mlx5/mlx5_0:1.0 md[2] ...". The last number is a path. */
static void read_printed_lanes(struct lanes *lanes, void *ep)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return;
    ucp_ep_print_info(ep, stream);
    (void)fclose(stream);
    for (const char *at = text; at && (at = strstr(at, "lane[")); at++) {
        char transport[16], device[64];
        if (sscanf(at, "lane[%*[0-9]]: %*[0-9]:%15[^/ ]/%63s", transport, device) != 2)
            continue;
        char *path = strrchr(device, '.');
        if (path)
            *path = '\0';
        add_lane(lanes, transport, device);
    }
    free(text);
}

static void put_transports(struct ftr_thread *thread, void *ep)
{
    static struct ftr_listing used = {.key = "ucx_transports"};
    struct lanes *lanes = calloc(1, sizeof *lanes);
    if (!lanes)
        return;
    if (ftr_ucx_version >= (1 << 16 | 14))
        query_lanes(lanes, ep);
    else
        read_printed_lanes(lanes, ep);
    ftr_put_key(thread, "transports");
    ftr_put_list(thread);
    for (unsigned i = 0; i < lanes->count; i++)
        ftr_put_string(thread, lanes->texts[i]);
    ftr_put_end(thread);
    for (unsigned i = 0; i < lanes->count; i++)
        ftr_list_in_start(thread, &used, lanes->texts[i]);
    free(lanes);
}

static void describe(struct ftr_thread *thread, struct ftr_ucx_object *record, void *ep)
{
    struct ftr_event event = ftr_ucx_describe_begin(thread, record);
    if (record->peer != FTR_ABSENT)
        ftr_put_key_word(thread, "peer", FTR_TYPE(LABEL), record->peer);
    if (!record->unsettled)
        put_transports(thread, ep);
    ftr_handle_describe_end(thread, &record->handle, event);
}

/* A worker is known by its random id, which is only a name and grants nothing. */
static bool worker_text(char text[FTR_UCX_ADDRESS_TEXT], const void *address)
{
    ucp_worker_address_attr_t attr = {.field_mask = UCP_WORKER_ADDRESS_ATTR_FIELD_UID};
    if (!address || ucp_worker_address_query((ucp_address_t *)address, &attr) != UCS_OK ||
        !attr.worker_uid)
        return false;
    (void)snprintf(text, FTR_UCX_ADDRESS_TEXT, "ucx://%016" PRIx64, attr.worker_uid);
    return true;
}

static void list_address(struct ftr_thread *thread, const char *text)
{
    static struct ftr_listing addresses = {.key = "ucx_addresses"};
    ftr_list_in_start(thread, &addresses, text);
}

void ftr_ucx_own_address(struct ftr_thread *thread, const void *address)
{
    char text[FTR_UCX_ADDRESS_TEXT];
    if (worker_text(text, address))
        list_address(thread, text);
}

void ftr_ucx_listening(const struct ftr_wrapped *call, void *listener, const void *worker)
{
    ftr_ucx_made(call, FTR_KIND_ucp_listener, listener, worker);
    char text[FTR_UCX_ADDRESS_TEXT];
    ucp_listener_attr_t attr = {.field_mask = UCP_LISTENER_ATTR_FIELD_SOCKADDR};
    if (ucp_listener_query(listener, &attr) == UCS_OK &&
        ftr_ucx_socket_text(text, &attr.sockaddr, sizeof attr.sockaddr))
        list_address(call->thread, text);
}

static bool client_text(char text[FTR_UCX_ADDRESS_TEXT], void *conn_request)
{
    ucp_conn_request_attr_t attr = {.field_mask = UCP_CONN_REQUEST_ATTR_FIELD_CLIENT_ADDR};
    return conn_request && ucp_conn_request_query(conn_request, &attr) == UCS_OK &&
           ftr_ucx_socket_text(text, &attr.client_address, sizeof attr.client_address);
}

static bool is_by_socket(const struct ftr_ucp_ep_params *params)
{
    return params->field_mask & (UCP_EP_PARAM_FIELD_SOCK_ADDR | UCP_EP_PARAM_FIELD_CONN_REQUEST);
}

uint64_t ftr_ucx_peer_in(const struct ftr_ucp_ep_params *params)
{
    char text[FTR_UCX_ADDRESS_TEXT];
    uint64_t mask = params ? params->field_mask : 0;
    bool known;
    if (mask & UCP_EP_PARAM_FIELD_CONN_REQUEST)
        known = client_text(text, params->conn_request);
    else if (mask & UCP_EP_PARAM_FIELD_SOCK_ADDR)
        known = ftr_ucx_socket_text(text, params->sockaddr.addr, params->sockaddr.addrlen);
    else
        known = mask & UCP_EP_PARAM_FIELD_REMOTE_ADDRESS && worker_text(text, params->address);
    return known ? ftr_define_label(text) : FTR_ABSENT;
}

static uint64_t add_endpoint(const struct ftr_wrapped *call, void *ep, const void *worker,
                             uint64_t peer, bool unsettled)
{
    struct ftr_ucx_object *record = ftr_ucx_named(call, FTR_KIND_ucp_ep, ep, worker);
    if (!record)
        return FTR_ABSENT;
    record->peer = peer;
    record->unsettled = unsettled;
    ftr_ucx_unsettled += unsettled;
    describe(call->thread, record, ep);
    return record->handle.name;
}

void ftr_ucx_connected(const struct ftr_wrapped *call, void *ep, const void *worker,
                       const struct ftr_ucp_ep_params *params, uint64_t peer)
{
    add_endpoint(call, ep, worker, peer, is_by_socket(params));
}

uint64_t ftr_ucx_accepted(const struct ftr_wrapped *call, void *ep)
{
    uint64_t name = add_endpoint(call, ep, NULL, FTR_ABSENT, true);
    struct ftr_ucx_object *record = ftr_ucx_find(FTR_KIND_ucp_ep, ep);
    if (record) /* its worker is not known, so neither is its end */
        record->is_programs = false;
    return name;
}

void ftr_ucx_settle(struct ftr_thread *thread, void *ep)
{
    struct ftr_ucx_object *record = ftr_ucx_find(FTR_KIND_ucp_ep, ep);
    if (!record || !record->unsettled || !atomic_exchange(&record->unsettled, false))
        return;
    int saved_errno = errno;
    ftr_ucx_unsettled--;
    describe(thread, record, ep);
    errno = saved_errno;
}
