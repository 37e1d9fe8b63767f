/* traffic MODE: uses UCP without MPI, between two workers of one process.
 *   all      each kind of operation, checking every result and every callback's arguments
 *   socket   connects through a listener on loopback
 *   many     more callbacks than fitrace has trampolines
 *   killed   a forked peer is killed in the middle of a large transfer */
#include <arpa/inet.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <ucp/api/ucp.h>
#include <unistd.h>

#define MUST(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))
#define OK(call) MUST((call) == UCS_OK)

enum {
    LARGE = 1 << 20,
    CALLBACK = UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA,
    MARK = 0x5eed,
};

static ucp_context_h context;
static ucp_worker_h near, far;
static char out[LARGE], in[LARGE];
static int calls;
static ucs_status_t last_error;

static void fail(const char *condition, int line)
{
    printf("line %d: %s\n", line, condition);
    exit(1);
}

static void progress(void)
{
    ucp_worker_progress(near);
    if (far)
        ucp_worker_progress(far);
}

static ucs_status_t finish(void *request)
{
    if (!UCS_PTR_IS_PTR(request))
        return UCS_PTR_STATUS(request);
    ucs_status_t status;
    while ((status = ucp_request_check_status(request)) == UCS_INPROGRESS)
        progress();
    MUST(*(int *)request == MARK);
    ucp_request_free(request);
    return status;
}

static void mark(void *request)
{
    *(int *)request = MARK;
}

static ucp_worker_h new_worker(void)
{
    ucp_worker_h worker;
    OK(ucp_worker_create(context, &(ucp_worker_params_t){0}, &worker));
    return worker;
}

static void start(uint64_t features)
{
    ucp_params_t params = {.field_mask = UCP_PARAM_FIELD_FEATURES | UCP_PARAM_FIELD_REQUEST_SIZE |
                                         UCP_PARAM_FIELD_REQUEST_INIT,
                           .features = features,
                           .request_size = sizeof(int),
                           .request_init = mark,
                           .name = (char *)1}; /* not in the mask */
    OK(ucp_init(&params, NULL, &context));
    near = new_worker();
}

static void on_error(void *arg, ucp_ep_h ep, ucs_status_t status)
{
    MUST(arg == &calls && ep);
    last_error = status;
}

static ucp_ep_h connect_to(ucp_worker_h worker, ucp_ep_params_t params, bool handles_errors)
{
    if (handles_errors) {
        params.field_mask |= UCP_EP_PARAM_FIELD_ERR_HANDLER | UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE;
        params.err_mode = UCP_ERR_HANDLING_MODE_PEER;
        params.err_handler = (ucp_err_handler_t){on_error, &calls};
    }
    ucp_ep_h ep;
    OK(ucp_ep_create(worker, &params, &ep));
    return ep;
}

static ucp_ep_h connect_workers(ucp_worker_h from, ucp_worker_h to)
{
    ucp_ep_params_t params = {.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS};
    ucp_address_t *address;
    OK(ucp_worker_get_address(to, &address, &(size_t){0}));
    params.address = address;
    ucp_ep_h ep = connect_to(from, params, false);
    ucp_worker_release_address(to, address);
    return ep;
}

static void on_sent(void *request, ucs_status_t status, void *user_data)
{
    MUST(*(int *)request == MARK && status == UCS_OK && user_data == out);
    calls++;
    ucp_request_free(request); /* inside a callback */
}

static void on_received(void *request, ucs_status_t status, const ucp_tag_recv_info_t *info,
                        void *user_data)
{
    MUST(*(int *)request == MARK && status == UCS_OK && user_data == in && info->sender_tag == 7);
    calls++;
}

static void on_old_received(void *request, ucs_status_t status, ucp_tag_recv_info_t *info)
{
    MUST(*(int *)request == MARK && status == UCS_OK && info->length == 8);
    calls++;
}

static const ucp_request_param_t plain,
    sending = {.op_attr_mask = CALLBACK, .cb.send = on_sent, .user_data = out},
    receiving = {.op_attr_mask = CALLBACK, .cb.recv = on_received, .user_data = in};

static void tagged(ucp_ep_h ep)
{
    calls = 0;
    void *request = ucp_tag_recv_nbx(far, in, LARGE, 7, -1, &receiving); /* by callback */
    MUST(UCS_PTR_IS_PTR(ucp_tag_send_nbx(ep, out, LARGE, 7, &sending)));
    while (calls < 2)
        progress();
    OK(finish(request));
    MUST(memcmp(in, out, LARGE) == 0);

    OK(finish(ucp_tag_send_nbx(ep, out, 8, 8, &plain)));
    while (!ucp_tag_probe_nb(far, 8, -1, 0, &(ucp_tag_recv_info_t){0}))
        progress();
    OK(finish(ucp_tag_recv_nb(far, in, 2, ucp_dt_make_contig(4), 8, -1, on_old_received)));
    MUST(calls == 3);

    request = ucp_tag_recv_nbx(far, in, 4, 9, -1, &plain); /* too short */
    OK(finish(ucp_tag_send_nbx(ep, out, 8, 9, &plain)));
    MUST(finish(request) == UCS_ERR_MESSAGE_TRUNCATED);

    request = ucp_tag_recv_nbx(far, in, 4, 10, -1, &plain);
    for (int i = 0; i < 1000; i++)
        progress();
    ucp_request_cancel(far, request);
    MUST(finish(request) == UCS_ERR_CANCELED);
}

static ucs_status_t on_message(void *arg, const void *header, size_t header_length, void *data,
                               size_t length, const ucp_am_recv_param_t *param)
{
    MUST(arg == in && header_length == 3 && length == 5 && param);
    MUST(memcmp(header, out, 3) == 0 && memcmp(data, out, 5) == 0);
    calls++;
    return UCS_OK;
}

static void active_and_stream(ucp_ep_h ep, ucp_ep_h back)
{
    ucp_am_handler_param_t handler = {.field_mask = UCP_AM_HANDLER_PARAM_FIELD_ID |
                                                    UCP_AM_HANDLER_PARAM_FIELD_CB |
                                                    UCP_AM_HANDLER_PARAM_FIELD_ARG,
                                      .id = 4,
                                      .cb = on_message,
                                      .arg = in};
    OK(ucp_worker_set_am_recv_handler(far, &handler));
    MUST(handler.cb == on_message);
    calls = 0;
    OK(finish(ucp_am_send_nbx(ep, 4, out, 3, out, 5, &plain)));
    while (!calls)
        progress();

    ucp_dt_iov_t pieces[] = {{out, 3}, {out + 3, 9}};
    ucp_request_param_t vector = {.op_attr_mask = UCP_OP_ATTR_FIELD_DATATYPE,
                                  .datatype = ucp_dt_make_iov()};
    OK(finish(ucp_stream_send_nbx(ep, pieces, 2, &vector)));
    ucp_request_param_t whole = {.op_attr_mask = UCP_OP_ATTR_FIELD_FLAGS,
                                 .flags = UCP_STREAM_RECV_FLAG_WAITALL};
    OK(finish(ucp_stream_recv_nbx(back, in, 12, &(size_t){0}, &whole)));
}

static void one_sided(ucp_ep_h ep)
{
    static uint64_t target;
    ucp_mem_map_params_t params = {.field_mask = UCP_MEM_MAP_PARAM_FIELD_ADDRESS |
                                                 UCP_MEM_MAP_PARAM_FIELD_LENGTH,
                                   .address = &target,
                                   .length = sizeof target};
    ucp_mem_h memory;
    ucp_rkey_h key;
    void *packed;
    OK(ucp_mem_map(context, &params, &memory));
    OK(ucp_rkey_pack(context, memory, &packed, &(size_t){0}));
    OK(ucp_ep_rkey_unpack(ep, packed, &key));
    ucp_rkey_buffer_release(packed);

    uint64_t value = 40, two = 2, before = 0, at = (uintptr_t)&target;
    OK(finish(ucp_put_nbx(ep, &value, 8, at, key, &plain)));
    OK(finish(ucp_ep_flush_nbx(ep, &plain)));
    ucp_request_param_t fetching = {.op_attr_mask =
                                        UCP_OP_ATTR_FIELD_DATATYPE | UCP_OP_ATTR_FIELD_REPLY_BUFFER,
                                    .datatype = ucp_dt_make_contig(8),
                                    .reply_buffer = &before};
    OK(finish(ucp_atomic_op_nbx(ep, UCP_ATOMIC_OP_ADD, &two, 1, at, key, &fetching)));
    OK(finish(ucp_get_nbx(ep, &value, 8, at, key, &plain)));
    MUST(before == 40 && value == 42);
    OK(ucp_mem_unmap(context, memory)); /* the key is leaked */
}

static void all(void)
{
    start(UCP_FEATURE_TAG | UCP_FEATURE_AM | UCP_FEATURE_STREAM | UCP_FEATURE_RMA |
          UCP_FEATURE_AMO64);
    far = new_worker();
    ucp_ep_h ep = connect_workers(near, far), back = connect_workers(far, near);
    tagged(ep);
    active_and_stream(ep, back);
    one_sided(ep);
    OK(finish(ucp_ep_close_nbx(ep, &plain))); /* `back` goes with its worker */
}

static void on_request(ucp_conn_request_h request, void *arg)
{
    ucp_ep_params_t params = {.field_mask = UCP_EP_PARAM_FIELD_CONN_REQUEST,
                              .conn_request = request};
    *(ucp_ep_h *)arg = connect_to(far, params, true);
}

static void by_socket(void)
{
    start(UCP_FEATURE_TAG);
    far = new_worker();
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    ucp_ep_h accepted = NULL;
    ucp_listener_params_t listening = {.field_mask = UCP_LISTENER_PARAM_FIELD_SOCK_ADDR |
                                                     UCP_LISTENER_PARAM_FIELD_CONN_HANDLER,
                                       .sockaddr = {(void *)&loopback, sizeof loopback},
                                       .conn_handler = {on_request, &accepted}};
    ucp_listener_h listener;
    ucp_listener_attr_t attr = {.field_mask = UCP_LISTENER_ATTR_FIELD_SOCKADDR};
    OK(ucp_listener_create(far, &listening, &listener));
    OK(ucp_listener_query(listener, &attr));
    ucp_ep_params_t params = {.field_mask = UCP_EP_PARAM_FIELD_SOCK_ADDR | UCP_EP_PARAM_FIELD_FLAGS,
                              .flags = UCP_EP_PARAMS_FLAGS_CLIENT_SERVER,
                              .sockaddr = {(void *)&attr.sockaddr, sizeof loopback}};
    tagged(connect_to(near, params, true));
    MUST(accepted);
    ucp_listener_destroy(listener);
}

#define DEFINE(n)                                                                                  \
    static void on_##n(void *request, ucs_status_t status, const ucp_tag_recv_info_t *info,        \
                       void *user_data)                                                            \
    {                                                                                              \
        MUST(request &&status == UCS_OK && info && user_data == in);                               \
        calls = n;                                                                                 \
    }
#define POINT_TO(n) on_##n,
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define FIFTY(X, a, b, c, d, e) TEN(X, a) TEN(X, b) TEN(X, c) TEN(X, d) TEN(X, e)
#define HUNDRED(X, n) FIFTY(X, n##0, n##1, n##2, n##3, n##4) FIFTY(X, n##5, n##6, n##7, n##8, n##9)
#define EACH(X) HUNDRED(X, 1) HUNDRED(X, 2) HUNDRED(X, 3)
EACH(DEFINE)

static void many(void)
{
    static const ucp_tag_recv_nbx_callback_t callbacks[] = {EACH(POINT_TO)};
    start(UCP_FEATURE_TAG);
    ucp_ep_h ep = connect_workers(near, near);
    ucp_request_param_t param = receiving;
    for (int i = 0; i < 300; i++) {
        param.cb.recv = callbacks[i];
        void *request = ucp_tag_recv_nbx(near, in, 8, 7, -1, &param);
        OK(finish(ucp_tag_send_nbx(ep, out, 8, 7, &plain)));
        OK(finish(request));
        MUST(calls == 100 + i);
    }
}

/* The peer, a run of this program, writes its address to its output and then takes one message. */
static void peer(void)
{
    start(UCP_FEATURE_TAG);
    ucp_address_t *address;
    size_t size;
    OK(ucp_worker_get_address(near, &address, &size));
    MUST(write(STDOUT_FILENO, address, size) == (ssize_t)size);
    OK(finish(ucp_tag_recv_nbx(near, in, 8, 1, -1, &plain)));
    while (!ucp_tag_probe_nb(near, 2, -1, 0, &(ucp_tag_recv_info_t){0}))
        progress();
    raise(SIGKILL);
}

static void killed(char *program)
{
    int ends[2];
    MUST(pipe(ends) == 0);
    if (fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(program, program, "peer", NULL);
    }
    static char address[4096];
    MUST(read(ends[0], address, sizeof address) > 0);
    start(UCP_FEATURE_TAG);
    ucp_ep_params_t params = {.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS,
                              .address = (void *)address};
    ucp_ep_h ep = connect_to(near, params, true);
    OK(finish(ucp_tag_send_nbx(ep, out, 8, 1, &plain)));
    MUST(finish(ucp_tag_send_sync_nbx(ep, out, LARGE, 2, &plain)) != UCS_OK); /* never received */
    while (!last_error)
        progress();
    wait(NULL);
    exit(3);
}

int main(int argc, char **argv)
{
    MUST(argc == 2);
    for (size_t i = 0; i < LARGE; i++)
        out[i] = (char)(i * 7);
    if (strcmp(argv[1], "all") == 0)
        all();
    else if (strcmp(argv[1], "socket") == 0)
        by_socket();
    else if (strcmp(argv[1], "many") == 0)
        many();
    else if (strcmp(argv[1], "peer") == 0)
        peer();
    else
        killed(argv[0]);
    if (far)
        ucp_worker_destroy(far);
    ucp_worker_destroy(near);
    ucp_cleanup(context);
    puts("done");
    return 0;
}
