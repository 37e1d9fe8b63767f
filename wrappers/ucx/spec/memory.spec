# Mapped memory and remote keys.

struct ucp_mem_map_params
    field_mask
    address:pointer bit=0
    length bit=1
    flags:map_flags bit=2
    prot bit=3
    memory_type bit=4
    exported_memh_buffer:secret bit=5
struct ucp_mem_attr
    field_mask
    address:pointer bit=0
    length bit=1
    mem_type:memory_type bit=2
struct ucp_mem_advise_params
    field_mask
    address:pointer bit=0
    length bit=1
    advice bit=2
struct ucp_memh_pack_params
    field_mask
    flags:pack_flags bit=0
struct ucp_empty_params
    field_mask

parameters memory
    context:ucp_context memh:ucp_mem@object

function ucp_mem_map
    context:ucp_context@object params:ucp_mem_map_params memh_p:out.ucp_mem@made
    success "ftr_ucx_made(&call, FTR_KIND_ucp_mem, *memh_p, context)"
function ucp_mem_unmap
    context:ucp_context memh:closed.ucp_mem
function ucp_mem_query query=yes
    memh:ucp_mem@object attr:filled.ucp_mem_attr
function ucp_mem_advise
    +memory params:ucp_mem_advise_params
function ucp_mem_print_info returns=void
    mem_spec:string context:ucp_context@object stream

function ucp_rkey_pack
    +memory rkey_buffer_p:out.secret size_p:out.size
function ucp_rkey_buffer_release returns=void
    rkey_buffer:secret
function ucp_memh_pack
    memh:ucp_mem@object params:ucp_memh_pack_params buffer_p:out.secret buffer_size_p:out.size
function ucp_memh_buffer_release returns=void
    buffer:secret params:ucp_empty_params
function ucp_ep_rkey_unpack
    +ep rkey_buffer:secret rkey_p:out.ucp_rkey@made
    success "ftr_ucx_named(&call, FTR_KIND_ucp_rkey, *rkey_p, NULL)"
function ucp_rkey_ptr query=yes returns=answer
    rkey:ucp_rkey@object raddr:hex
    addr_p:out.pointer when="ret == UCS_OK"
function ucp_rkey_compare query=yes
    +worker rkey1:ucp_rkey rkey2:ucp_rkey params:ucp_empty_params result:out.int
function ucp_rkey_destroy returns=void
    rkey:closed.ucp_rkey
