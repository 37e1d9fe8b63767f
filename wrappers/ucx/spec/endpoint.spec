# Endpoints.

struct ucp_ep_params
    field_mask
    address:secret bit=0
    err_mode bit=1
    err_handler:inline_ucp_handler bit=2
    user_data bit=3
    flags:ep_flags bit=5
    sockaddr bit=4
    conn_request bit=6
    name bit=7
    local_sockaddr:sockaddr bit=8
struct ucp_ep_attr
    field_mask
    name:entity_name bit=0
    local_sockaddr:stored_sockaddr bit=1
    remote_sockaddr:stored_sockaddr bit=2
    transports bit=3 since=1.14
    user_data bit=4 since=1.18
struct ucp_ep_evaluate_perf_param
    field_mask
    message_size:size bit=0
struct ucp_ep_evaluate_perf_attr
    field_mask
    estimated_time:real bit=0

parameters ep
    ep:ucp_ep@object

function ucp_ep_create roles=ucx-connect calls_back=ucp_err_handler_cb
    +worker params:ucp_ep_params ep_p:out.ucp_ep@made
    peer:peer=peer key=yes
    before "uint64_t peer = ftr_ucx_peer_in(params)"
    success "ftr_ucx_connected(&call, *ep_p, worker, params, peer)"
function ucp_ep_modify_nb returns=posted calls_back=ucp_err_handler_cb
    +ep params:ucp_ep_params
function ucp_ep_query query=yes
    +ep attr:filled.ucp_ep_attr
function ucp_ep_evaluate_perf query=yes
    +ep param:ucp_ep_evaluate_perf_param attr:filled.ucp_ep_evaluate_perf_attr
function ucp_ep_print_info returns=void
    +ep stream

function ucp_ep_flush
    +ep
function ucp_ep_flush_nb returns=posted calls_back=ucp_send_callback
    +ep flags:no_flags cb
function ucp_ep_flush_nbx returns=posted calls_back=ucp_send_nbx_callback
    +ep param:request_param

function ucp_ep_close_nb returns=posted
    ep:closed.ucp_ep mode:close_mode
function ucp_ep_close_nbx returns=posted calls_back=ucp_send_nbx_callback
    ep:closed.ucp_ep param:request_param
function ucp_disconnect_nb returns=posted
    ep:closed.ucp_ep
function ucp_ep_destroy returns=void
    ep:closed.ucp_ep
