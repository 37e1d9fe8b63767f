# The library, its configuration and contexts.

struct ucp_params
    field_mask
    features bit=0
    request_size:size bit=1
    request_init:pointer bit=2
    request_cleanup:pointer bit=3
    tag_sender_mask:hex bit=4
    mt_workers_shared:int bit=5
    estimated_num_eps:size bit=6
    estimated_num_ppn:size bit=7
    name bit=8
    node_local_id:size bit=9
struct ucp_lib_attr
    field_mask
    max_thread_level:thread_mode bit=0
struct ucp_context_attr
    field_mask
    request_size:size bit=0
    thread_mode bit=1
    memory_types bit=2
    name:entity_name bit=3
    device_counter_size:size bit=4 since=1.20
struct ucp_datatype_attr
    field_mask
    packed_size:size bit=0
    buffer bit=1
    count bit=2

function ucp_get_version returns=void query=yes
    major_version:out.u32 minor_version:out.u32 release_number:out.u32
function ucp_get_version_string returns=string query=yes
function ucp_lib_query query=yes
    attr:filled.ucp_lib_attr

function ucp_config_read
    env_prefix:string filename:string config_p:out.pointer
function ucp_config_modify
    config:pointer name value:setting[name]
function ucp_config_print returns=void
    config:pointer stream title:string print_flags:no_flags
function ucp_config_release returns=void
    config:pointer

function ucp_init_version roles=ucx-init
    api_major_version:u32 api_minor_version:u32 params:ucp_params config:pointer
    context_p:out.ucp_context@made
    before "ftr_ucx_identify(thread, target)"
    success "ftr_ucx_made(&call, FTR_KIND_ucp_context, *context_p, NULL)"
function ucp_cleanup returns=void
    context_p:closed.ucp_context
function ucp_context_query query=yes
    context_p:ucp_context@object attr:filled.ucp_context_attr
function ucp_context_print_info returns=void
    context:ucp_context@object stream

function ucp_dt_create_generic
    ops:pointer context:pointer datatype_p:out.hex
function ucp_dt_query query=yes
    datatype attr:filled.ucp_datatype_attr
function ucp_dt_destroy returns=void
    datatype
