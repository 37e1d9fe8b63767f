# Workers, progress and listeners.

struct ucp_worker_params
    field_mask
    thread_mode bit=0
    cpu_mask:cpu_set bit=1
    events bit=2
    user_data bit=3
    event_fd:int bit=4
    flags:worker_flags bit=5
    name bit=6
    am_alignment:size bit=7
    client_id:u64 bit=8
struct ucp_worker_attr
    field_mask
    thread_mode bit=0
    address_flags bit=2
    address:secret bit=1
    address_length:size bit=1
    max_am_header:size bit=3
    name:entity_name bit=4
    max_debug_string:size bit=5
struct ucp_worker_address_attr
    field_mask
    worker_uid:hex bit=0
struct ucp_handler
    cb arg
struct ucp_listener_params
    field_mask
    sockaddr bit=0
    accept_handler:inline_ucp_handler bit=1
    conn_handler:inline_ucp_handler bit=2
struct ucp_listener_attr
    field_mask
    sockaddr:stored_sockaddr bit=0
struct ucp_conn_request_attr
    field_mask
    client_address:stored_sockaddr bit=0
    client_id:u64 bit=1

parameters worker
    worker:ucp_worker@object

function ucp_worker_create
    context:ucp_context@object params:ucp_worker_params worker_p:out.ucp_worker@made
    success "ftr_ucx_made(&call, FTR_KIND_ucp_worker, *worker_p, context)"
function ucp_worker_destroy returns=void
    worker:closed.ucp_worker
function ucp_worker_query
    +worker attr:filled.ucp_worker_attr
    success "if (attr->field_mask & UCP_WORKER_ATTR_FIELD_ADDRESS) \
ftr_ucx_own_address(thread, attr->address)"
function ucp_worker_print_info returns=void
    +worker stream
function ucp_worker_get_address
    +worker address_p:out.secret address_length_p:out.size
    success "ftr_ucx_own_address(thread, *address_p)"
function ucp_worker_release_address returns=void
    +worker address:secret
function ucp_worker_address_query query=yes
    address:secret attr:filled.ucp_worker_address_attr

function ucp_worker_progress roles=ucx-poll returns=u32 fruitless="ret == 0" hot=yes
    +worker
function ucp_worker_get_efd
    +worker fd:out.int
# A loop that sleeps between its polls folds like one that spins.
function ucp_worker_wait roles=ucx-poll fruitless="ret == UCS_OK"
    +worker
function ucp_worker_arm roles=ucx-poll returns=answer fruitless="ret == UCS_OK || ret == UCS_ERR_BUSY"
    +worker
function ucp_worker_wait_mem roles=ucx-poll returns=void fruitless=true
    +worker address:pointer
function ucp_worker_signal ucp_worker_fence ucp_worker_flush
    +worker
function ucp_worker_flush_nb returns=posted calls_back=ucp_send_callback
    +worker flags:no_flags cb
function ucp_worker_flush_nbx returns=posted calls_back=ucp_send_nbx_callback
    +worker param:request_param

function ucp_listener_create calls_back="ucp_listener_accept_callback ucp_listener_conn_callback"
    +worker params:ucp_listener_params listener_p:out.ucp_listener@made
    success "ftr_ucx_listening(&call, *listener_p, worker)"
function ucp_listener_destroy returns=void
    listener:closed.ucp_listener
function ucp_listener_query query=yes
    listener:ucp_listener@object attr:filled.ucp_listener_attr
function ucp_listener_reject
    listener:ucp_listener@object conn_request
function ucp_conn_request_query query=yes
    conn_request attr:filled.ucp_conn_request_attr
