/* ucx_transfers COUNT: times tagged messages to itself on UCX's shared memory, as transfers.c does
 * on libfabric's. Prints nanoseconds per turn; a message is a receive, a send and their polls. As
 * with libfabric's contexts, and as in Open MPI's blocking calls, the request is the caller's. */
#include <stdlib.h>
#include <time.h>
#include <ucp/api/ucp.h>

#define MUST(call) must((call), #call)

static ucp_worker_h worker;
static ucp_ep_h ep;

static void must(ucs_status_t status, const char *call)
{
    if (status != UCS_OK) {
        fprintf(stderr, "%s: status %d\n", call, status);
        exit(1);
    }
}

static void send_message(long turn)
{
    static _Alignas(64) char in[64], out[64], room[1024];
    static const ucp_request_param_t plain,
        own = {.op_attr_mask = UCP_OP_ATTR_FIELD_REQUEST, .request = room + sizeof room};
    size_t length = 1 + turn * 7 % sizeof out;
    uint64_t tag = turn * 37 % 1021;

    void *request = ucp_tag_recv_nbx(worker, in, length, tag, -1, &own);
    void *sent = ucp_tag_send_nbx(ep, out, length, tag, &plain);
    ucs_status_t status;
    do {
        ucp_worker_progress(worker);
    } while ((status = ucp_request_check_status(request)) == UCS_INPROGRESS);
    MUST(status);
    if (UCS_PTR_IS_PTR(sent)) /* while the endpoint connects */
        ucp_request_free(sent);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: ucx_transfers COUNT\n", stderr);
        return 2;
    }
    long turns = atol(argv[1]);
    struct timespec start, end;
    ucp_config_t *config;
    ucp_context_h context;
    ucp_address_t *address;

    MUST(ucp_config_read(NULL, NULL, &config));
    MUST(ucp_config_modify(config, "TLS", "sm"));
    MUST(ucp_init(
        &(ucp_params_t){.field_mask = UCP_PARAM_FIELD_FEATURES, .features = UCP_FEATURE_TAG},
        config, &context));
    ucp_config_release(config);
    MUST(ucp_worker_create(context, &(ucp_worker_params_t){0}, &worker));
    MUST(ucp_worker_get_address(worker, &address, &(size_t){0}));
    MUST(ucp_ep_create(
        worker,
        &(ucp_ep_params_t){.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS, .address = address},
        &ep));
    ucp_worker_release_address(worker, address);

    send_message(0);
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (long turn = 0; turn < turns; turn++)
        send_message(turn);
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("ns %f\n", ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / turns);

    ucp_worker_destroy(worker);
    ucp_cleanup(context);
    return 0;
}
