# Requests, and the callbacks through which UCX calls the program.

struct ucp_request_attr
    field_mask
    debug_string:string bit=0
    debug_string_size:size bit=1
    status:answer bit=2
    mem_type:memory_type bit=3

struct ucp_am_recv_param
    recv_attr
    reply_ep:ucp_ep bit=0

parameters polled
    completes:filled.polled[ret]=request key=yes when="ret != UCS_INPROGRESS"

function ucp_request_check_status roles=ucx-poll fruitless="ret == UCS_INPROGRESS" hot=yes
    request:pointer +polled
function ucp_request_test roles=ucx-poll fruitless="ret == UCS_INPROGRESS" hot=yes
    request:pointer
    info:filled.tag_info when="ret == UCS_OK && ftr_ucx_awaits_tag(request)"
    +polled
function ucp_tag_recv_request_test roles=ucx-poll fruitless="ret == UCS_INPROGRESS" hot=yes
    request:pointer
    info:filled.tag_info when="ret == UCS_OK"
    +polled
function ucp_stream_recv_request_test roles=ucx-poll fruitless="ret == UCS_INPROGRESS"
    request:pointer
    length_p:out.size when="ret == UCS_OK"
    +polled
function ucp_request_is_completed roles=ucx-poll returns=int fruitless="!ret"
    request:pointer
    completes:filled.polled[ucp_request_check_status(request)]=request key=yes when=ret
function ucp_request_query query=yes
    request:pointer attr:filled.ucp_request_attr
function ucp_request_alloc returns=pointer
    +worker
function ucp_request_cancel returns=void
    +worker request:pointer
function ucp_request_free returns=void hot=yes
    request:pointer
    before "ftr_ucx_freeing(request, false)"
function ucp_request_release returns=void hot=yes
    request:pointer
    before "ftr_ucx_freeing(request, true)"

# Each callback has the name of its type, without the _t.
parameters completion
    request:pointer status
    completes:called_back[status]=request key=yes

function ucp_send_callback roles=ucx-callback returns=void hot=yes
    +completion
function ucp_send_nbx_callback roles=ucx-callback returns=void hot=yes
    +completion user_data
function ucp_tag_recv_callback roles=ucx-callback returns=void hot=yes
    +completion
    info:tag_info when="status == UCS_OK"
function ucp_tag_recv_nbx_callback roles=ucx-callback returns=void hot=yes
    +completion
    tag_info when="status == UCS_OK"
    user_data
function ucp_stream_recv_callback roles=ucx-callback returns=void
    +completion
    length when="status == UCS_OK"
function ucp_stream_recv_nbx_callback ucp_am_recv_data_nbx_callback roles=ucx-callback returns=void
    +completion
    length when="status == UCS_OK"
    user_data
function ucp_am_callback roles=ucx-callback
    arg data length reply_ep:ucp_ep flags:am_data_flags
function ucp_am_recv_callback roles=ucx-callback
    arg header header_length data length param:ucp_am_recv_param
function ucp_err_handler_cb roles="ucx-callback ucx-errors" returns=void
    arg +ep status
function ucp_listener_conn_callback roles=ucx-callback returns=void
    conn_request arg
function ucp_listener_accept_callback roles=ucx-callback returns=void
    ep:accepted@made arg
