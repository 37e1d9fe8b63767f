# The layer, its constants, and the kinds of parameter and struct member. Constants and structs are
# those of UCX 1.22, whatever the headers at hand. docs/adding-a-call.md explains the syntax.

layer ucx names=ucx_ header=ucx/wrapper.h includes="ucp/api/ucp.h sys/socket.h" returns=status \
    caller=ftr_ucx_classify_caller

role ucx
    ucx-init ucx-connect ucx-send ucx-receive ucx-tagged ucx-rma ucx-poll ucx-callback ucx-errors
use ucx
    status_code

kind int c=int type=INT
kind u16 c=uint16_t type=UINT
kind u32 c=uint32_t type=UINT aliases=id
kind u64 c=uint64_t type=UINT
kind size c=size_t type=UINT aliases="length count header_length op_size"
kind hex c=uint64_t type=HEX aliases="field_mask tag tag_mask datatype remote_addr"
kind no_flags c=uint32_t type=FLAGS
kind real c=double type=REAL word="ftr_ucx_bits_of($)"
kind pointer c="void *" type=HEX aliases="buffer header user_data arg data message stream \
conn_request"
kind cb c="void *" type=HEX
kind string c="const char *" put="ftr_put_string(thread, $)" aliases=name
kind setting c="const char *" put="ftr_ucx_put_setting(thread, %, $)"
kind entity_name c="struct { char text[32]; }" \
    put="ftr_put_text(thread, $.text, strnlen($.text, sizeof $.text))"
kind cpu_set c=ucs_cpu_set_t put="ftr_ucx_put_cpus(thread, &$)"
kind sockaddr c=ucs_sock_addr_t put="ftr_ucx_put_socket(thread, $.addr, $.addrlen)"
kind stored_sockaddr c="struct sockaddr_storage" put="ftr_ucx_put_socket(thread, &$, sizeof $)"
# A worker's address or a packed key, which lets its holder in.
kind secret c="const void *" put="ftr_ucx_put_hidden(thread, $)"
kind tag_info c="const ucp_tag_recv_info_t *" put="ftr_ucx_put_tag_info(thread, $)"
kind poll_eps c="const ucp_stream_poll_ep_t *" put="ftr_ucx_put_poll_eps(thread, $, %)"
kind transports c="struct { void *entries; unsigned count; size_t entry_size; }" \
    put="ftr_ucx_put_transport_entries(thread, $.entries, $.count, $.entry_size)"
kind request_param c="const struct ftr_request_param *" put="ftr_ucx_put_request_param(thread, $)"

# The size of `count` elements of the datatype %.
kind bytes c=size_t type=UINT word="ftr_ucx_bytes(buffer, $, %)" use=bytes
# A result that is a status or a request is shown as both.
kind posted c="void *" type=status word="(int64_t)ftr_ucx_status_in($)" use=status_code
kind request c="void *" type=HEX word="ftr_ucx_request_word($)"
# The post of the request, which has the status %.
kind polled c="void *" put="ftr_ucx_put_polled(thread, $, %)" use=completes
kind called_back c="void *" put="ftr_ucx_put_called_back(thread, $, %)" use=completes
kind lent_data c="void *" type=status word="(int64_t)(UCS_PTR_IS_ERR($) ? UCS_PTR_STATUS($) : 0)" \
    use=status_code
# A status whose errors are no failures of the call.
kind answer c=ucs_status_t type=status
kind ssize c=ssize_t type=INT
kind peer c=uint64_t type=LABEL use=peer
kind accepted c="void *" type=ucp_ep word="ftr_ucx_accepted(&call, $)"

handle ucp_context c="void *"
handle ucp_worker c="void *"
handle ucp_listener c="void *"
handle ucp_ep c="void *"
handle ucp_mem c="void *"
handle ucp_rkey c="void *"

row tag_recv_info
    sender_tag:hex length

enum status c=ucs_status_t use=status_code
    UCS_OK UCS_INPROGRESS UCS_ERR_NO_MESSAGE:-1 UCS_ERR_NO_RESOURCE:-2 UCS_ERR_IO_ERROR:-3
    UCS_ERR_NO_MEMORY:-4 UCS_ERR_INVALID_PARAM:-5 UCS_ERR_UNREACHABLE:-6 UCS_ERR_INVALID_ADDR:-7
    UCS_ERR_NOT_IMPLEMENTED:-8 UCS_ERR_MESSAGE_TRUNCATED:-9 UCS_ERR_NO_PROGRESS:-10
    UCS_ERR_BUFFER_TOO_SMALL:-11 UCS_ERR_NO_ELEM:-12 UCS_ERR_SOME_CONNECTS_FAILED:-13
    UCS_ERR_NO_DEVICE:-14 UCS_ERR_BUSY:-15 UCS_ERR_CANCELED:-16 UCS_ERR_SHMEM_SEGMENT:-17
    UCS_ERR_ALREADY_EXISTS:-18 UCS_ERR_OUT_OF_RANGE:-19 UCS_ERR_TIMED_OUT:-20
    UCS_ERR_EXCEEDS_LIMIT:-21 UCS_ERR_UNSUPPORTED:-22 UCS_ERR_REJECTED:-23
    UCS_ERR_NOT_CONNECTED:-24 UCS_ERR_CONNECTION_RESET:-25 UCS_ERR_ENDPOINT_TIMEOUT:-80
enum thread_mode
    UCS_THREAD_MODE_SINGLE UCS_THREAD_MODE_SERIALIZED UCS_THREAD_MODE_MULTI
# Later types are left as numbers, since each was once UCS_MEMORY_TYPE_UNKNOWN.
enum memory_type
    UCS_MEMORY_TYPE_HOST UCS_MEMORY_TYPE_CUDA UCS_MEMORY_TYPE_CUDA_MANAGED UCS_MEMORY_TYPE_ROCM
    UCS_MEMORY_TYPE_ROCM_MANAGED
flags memory_types
    UCS_MEMORY_TYPE_HOST UCS_MEMORY_TYPE_CUDA UCS_MEMORY_TYPE_CUDA_MANAGED UCS_MEMORY_TYPE_ROCM
    UCS_MEMORY_TYPE_ROCM_MANAGED
flags features
    UCP_FEATURE_TAG UCP_FEATURE_RMA UCP_FEATURE_AMO32 UCP_FEATURE_AMO64 UCP_FEATURE_WAKEUP
    UCP_FEATURE_STREAM UCP_FEATURE_AM UCP_FEATURE_EXPORTED_MEMH UCP_FEATURE_DEVICE
flags events c=unsigned
    UCP_WAKEUP_RMA UCP_WAKEUP_AMO UCP_WAKEUP_TAG_SEND UCP_WAKEUP_TAG_RECV UCP_WAKEUP_TX:10
    UCP_WAKEUP_RX UCP_WAKEUP_EDGE:16
flags worker_flags
    UCP_WORKER_FLAG_IGNORE_REQUEST_LEAK
flags address_flags c=uint32_t
    UCP_WORKER_ADDRESS_FLAG_NET_ONLY
enum err_mode
    UCP_ERR_HANDLING_MODE_NONE UCP_ERR_HANDLING_MODE_PEER UCP_ERR_HANDLING_MODE_FAILOVER
flags ep_flags c=unsigned
    UCP_EP_PARAMS_FLAGS_CLIENT_SERVER UCP_EP_PARAMS_FLAGS_NO_LOOPBACK
    UCP_EP_PARAMS_FLAGS_SEND_CLIENT_ID
enum close_mode c=unsigned
    UCP_EP_CLOSE_MODE_FORCE UCP_EP_CLOSE_MODE_FLUSH
flags map_flags c=unsigned
    UCP_MEM_MAP_NONBLOCK UCP_MEM_MAP_ALLOCATE UCP_MEM_MAP_FIXED UCP_MEM_MAP_SYMMETRIC_RKEY
    UCP_MEM_MAP_LOCK
flags prot c=unsigned
    UCP_MEM_MAP_PROT_LOCAL_READ UCP_MEM_MAP_PROT_LOCAL_WRITE UCP_MEM_MAP_PROT_REMOTE_READ:8
    UCP_MEM_MAP_PROT_REMOTE_WRITE
enum advice
    UCP_MADV_NORMAL UCP_MADV_WILLNEED
flags pack_flags
    UCP_MEMH_PACK_FLAG_EXPORT
flags op_attr c=uint32_t
    UCP_OP_ATTR_FLAG_NO_IMM_CMPL:16 UCP_OP_ATTR_FLAG_FAST_CMPL UCP_OP_ATTR_FLAG_FORCE_IMM_CMPL
    UCP_OP_ATTR_FLAG_MULTI_SEND
flags am_handler_flags c=uint32_t
    UCP_AM_FLAG_WHOLE_MSG UCP_AM_FLAG_PERSISTENT_DATA
flags am_send_flags c=unsigned
    UCP_AM_SEND_FLAG_REPLY UCP_AM_SEND_FLAG_EAGER UCP_AM_SEND_FLAG_RNDV
    UCP_AM_SEND_FLAG_COPY_HEADER
flags am_data_flags c=unsigned
    UCP_CB_PARAM_FLAG_DATA
flags recv_attr
    UCP_AM_RECV_ATTR_FIELD_REPLY_EP UCP_AM_RECV_ATTR_FLAG_DATA:16 UCP_AM_RECV_ATTR_FLAG_RNDV
flags stream_flags c=unsigned
    UCP_STREAM_RECV_FLAG_WAITALL
enum atomic_op
    UCP_ATOMIC_OP_ADD UCP_ATOMIC_OP_SWAP UCP_ATOMIC_OP_CSWAP UCP_ATOMIC_OP_AND UCP_ATOMIC_OP_OR
    UCP_ATOMIC_OP_XOR
enum post_op
    UCP_ATOMIC_POST_OP_ADD UCP_ATOMIC_POST_OP_AND UCP_ATOMIC_POST_OP_OR UCP_ATOMIC_POST_OP_XOR
enum fetch_op
    UCP_ATOMIC_FETCH_OP_FADD UCP_ATOMIC_FETCH_OP_SWAP UCP_ATOMIC_FETCH_OP_CSWAP
    UCP_ATOMIC_FETCH_OP_FAND UCP_ATOMIC_FETCH_OP_FOR UCP_ATOMIC_FETCH_OP_FXOR
