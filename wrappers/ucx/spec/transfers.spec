# Tagged, active, stream, one-sided and atomic operations.

struct ucp_am_handler_param
    field_mask
    id bit=0
    flags:am_handler_flags bit=1
    cb bit=2
    arg bit=3

parameters typed
    buffer count datatype
    bytes:bytes[datatype]=count key=yes
parameters counted
    buffer count
    bytes:bytes[ftr_ucx_datatype_in(param)]=count key=yes
parameters remote
    remote_addr rkey:ucp_rkey
parameters contiguous
    +ep buffer length@bytes +remote

function ucp_tag_send_nb ucp_tag_send_sync_nb roles=ucx-send returns=posted hot=yes \
        calls_back=ucp_send_callback
    +ep +typed tag cb
function ucp_tag_send_nbr roles=ucx-send posts="ret == UCS_INPROGRESS ? req : NULL"
    +ep +typed tag req:pointer
function ucp_tag_send_nbx ucp_tag_send_sync_nbx roles=ucx-send returns=posted hot=yes \
        calls_back=ucp_send_nbx_callback
    +ep +counted tag param:request_param
function ucp_tag_recv_nb roles="ucx-receive ucx-tagged" returns=posted hot=yes \
        calls_back=ucp_tag_recv_callback
    +worker +typed tag tag_mask cb
function ucp_tag_recv_nbr roles="ucx-receive ucx-tagged" posts="ret >= 0 ? req : NULL"
    +worker +typed tag tag_mask req:pointer
function ucp_tag_recv_nbx roles="ucx-receive ucx-tagged" returns=posted hot=yes \
        calls_back=ucp_tag_recv_nbx_callback
    +worker +counted tag tag_mask param:request_param
function ucp_tag_probe_nb roles=ucx-poll returns=pointer fruitless="!ret" hot=yes
    +worker tag tag_mask remove:int
    info:filled.tag_info when=ret
function ucp_tag_msg_recv_nb roles="ucx-receive ucx-tagged" returns=posted \
        calls_back=ucp_tag_recv_callback
    +worker +typed message cb
function ucp_tag_msg_recv_nbx roles="ucx-receive ucx-tagged" returns=posted \
        calls_back=ucp_tag_recv_nbx_callback
    +worker +counted message param:request_param

function ucp_worker_set_am_handler calls_back=ucp_am_callback
    +worker id:u16 cb arg flags:am_handler_flags
function ucp_worker_set_am_recv_handler calls_back=ucp_am_recv_callback
    +worker param:ucp_am_handler_param
function ucp_am_send_nb roles=ucx-send returns=posted calls_back=ucp_send_callback
    +ep id:u16 +typed cb flags:am_send_flags
function ucp_am_send_nbx roles=ucx-send returns=posted calls_back=ucp_send_nbx_callback
    +ep id header header_length +counted param:request_param
function ucp_am_recv_data_nbx roles=ucx-receive returns=posted \
        calls_back=ucp_am_recv_data_nbx_callback
    +worker data_desc:pointer +counted param:request_param
function ucp_am_data_release returns=void
    +worker data

function ucp_stream_send_nb roles=ucx-send returns=posted calls_back=ucp_send_callback
    +ep +typed cb flags:no_flags
function ucp_stream_send_nbx roles=ucx-send returns=posted calls_back=ucp_send_nbx_callback
    +ep +counted param:request_param
function ucp_stream_recv_nb roles=ucx-receive returns=posted calls_back=ucp_stream_recv_callback
    +ep +typed cb
    length:out.size when=!ret
    flags:stream_flags
function ucp_stream_recv_nbx roles=ucx-receive returns=posted \
        calls_back=ucp_stream_recv_nbx_callback
    +ep +counted
    length:out.size when=!ret
    param:request_param
function ucp_stream_recv_data_nb roles=ucx-poll returns=lent_data fruitless=!ret
    +ep
    length:out.size when=UCS_PTR_IS_PTR(ret)
    data:filled.request=ret key=yes
function ucp_stream_data_release returns=void
    +ep data
function ucp_stream_worker_poll roles=ucx-poll returns=ssize fruitless="ret == 0"
    +worker poll_eps:filled.poll_eps[ret] max_eps:size flags:no_flags

function ucp_put ucp_get ucp_put_nbi ucp_get_nbi roles=ucx-rma
    +contiguous
function ucp_put_nb ucp_get_nb roles=ucx-rma returns=posted calls_back=ucp_send_callback
    +contiguous cb
function ucp_put_nbx ucp_get_nbx roles=ucx-rma returns=posted hot=yes \
        calls_back=ucp_send_nbx_callback
    +ep +counted +remote param:request_param

function ucp_atomic_op_nbx roles=ucx-rma returns=posted calls_back=ucp_send_nbx_callback
    +ep opcode:atomic_op +counted +remote param:request_param
function ucp_atomic_post roles=ucx-rma
    +ep opcode:post_op value:u64 op_size@bytes +remote
function ucp_atomic_fetch_nb roles=ucx-rma returns=posted calls_back=ucp_send_callback
    +ep opcode:fetch_op value:u64 result:pointer op_size@bytes +remote cb
function ucp_atomic_add32 roles=ucx-rma
    +ep add:u32 +remote
function ucp_atomic_fadd32 roles=ucx-rma
    +ep add:u32 +remote result:out.u32
function ucp_atomic_swap32 roles=ucx-rma
    +ep swap:u32 +remote result:out.u32
function ucp_atomic_cswap32 roles=ucx-rma
    +ep compare:u32 swap:u32 +remote result:out.u32
function ucp_atomic_add64 roles=ucx-rma
    +ep add:u64 +remote
function ucp_atomic_fadd64 roles=ucx-rma
    +ep add:u64 +remote result:out.u64
function ucp_atomic_swap64 roles=ucx-rma
    +ep swap:u64 +remote result:out.u64
function ucp_atomic_cswap64 roles=ucx-rma
    +ep compare:u64 swap:u64 +remote result:out.u64
