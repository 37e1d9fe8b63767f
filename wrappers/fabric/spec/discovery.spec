# The exported functions, and fi_info. In its structs, `since` is a symbol version.

struct fi_tx_attr
    caps mode op_flags msg_order:order comp_order:order inject_size:size size iov_limit:size
    rma_iov_limit:size
    tclass since=1.3
struct fi_rx_attr
    caps mode op_flags msg_order:order comp_order:order total_buffered_recv:size size iov_limit:size
struct fi_ep_attr
    type:ep_type protocol protocol_version:u32 max_msg_size:size msg_prefix_size:size
    max_order_raw_size:size max_order_war_size:size max_order_waw_size:size mem_tag_format:hex
    tx_ctx_cnt:ctx_cnt rx_ctx_cnt:ctx_cnt
    auth_key_size auth_key:secret[s->auth_key_size] since=1.1
struct fi_domain_attr
    domain:fid name threading control_progress:progress data_progress:progress resource_mgmt av_type
    mr_mode mr_key_size:size cq_data_size:size cq_cnt:size ep_cnt:size tx_ctx_cnt:size
    rx_ctx_cnt:size max_ep_tx_ctx:size max_ep_rx_ctx:size max_ep_stx_ctx:size max_ep_srx_ctx:size
    cntr_cnt:size mr_iov_limit:size caps mode auth_key:secret[s->auth_key_size] since=1.1
    auth_key_size max_err_data:size mr_cnt:size since=1.1
    tclass since=1.3
    max_ep_auth_key:size since=1.7
    max_group_id:u32 since=1.8
    max_cntr_value:u64 max_err_cntr_value:u64 since=1.9
struct fi_fabric_attr
    fabric:fid name prov_name:string prov_version:version
    api_version:version since=1.1
struct fi_device_attr
    name device_id:string device_version:string vendor_id:string driver:string firmware:string
struct fi_pci_attr
    domain_id:u16 bus_id:u8 device_id:u8 function_id:u8
struct fi_bus_attr
    bus_type attr:inline_fi_pci_attr
struct fi_link_attr
    address:string mtu:size speed:size state:link_state network_type:string
struct fid_nic
    fid:embedded_fid device_attr:fi_device_attr bus_attr:fi_bus_attr link_attr:fi_link_attr
    prov_attr:pointer
struct fi_info
    next:pointer hidden=yes
    caps mode addr_format src_addrlen:size dest_addrlen:size src_addr:info_address[s->src_addrlen]
    dest_addr:info_address[s->dest_addrlen] handle:fid tx_attr:fi_tx_attr rx_attr:fi_rx_attr
    ep_attr:fi_ep_attr domain_attr:fi_domain_attr fabric_attr:fi_fabric_attr
    nic:fid_nic since=1.2

term info_versions "FABRIC_1.0 FABRIC_1.1 FABRIC_1.2 FABRIC_1.3 FABRIC_1.7 FABRIC_1.8 FABRIC_1.9"

function fi_version returns=version query=yes versions=FABRIC_1.0
function fi_getinfo roles=fi-discover versions=info_versions missing=-ENODATA
    version node service flags:getinfo_flags hints info:out.info_list
    always "ftr_probe_note(call.recorded, target, &(struct ftr_query){version, node, service, flags, \
hints}, ret)"
function fi_freeinfo returns=void versions=info_versions
    info:info_freed
function fi_dupinfo returns=info_copy[false] versions=info_versions
    info:hints
function fi_allocinfo when=!info returns=info_copy[true]
function fi_fabric roles=fi-open versions="FABRIC_1.0 FABRIC_1.1" missing=-ENOSYS
    attr:fi_fabric_attr fabric:out.fabric context
    success "ftr_fabric_opened(&call, *fabric, attr)"
function fi_fabric2 roles=fi-open versions=FABRIC_1.8 missing=-ENOSYS
    info fabric:out.fabric flags:open_flags context
    success "ftr_fabric_opened(&call, *fabric, info->fabric_attr)"
function fi_open roles=fi-open versions=FABRIC_1.5 missing=-ENOSYS
    version name attr:pointer attr_len:size flags:no_flags fid:out.fid context
    success "ftr_opened(&call, NULL, FTR_KIND_fid, *fid)"
function fi_getparams versions=FABRIC_1.0 missing=-ENOSYS
    params:out.params[*count] count:out.int
function fi_freeparams returns=void versions=FABRIC_1.0
    params:pointer
function fi_strerror returns=string query=yes versions=FABRIC_1.0 missing='"libfabric is not loaded"'
    errnum:err
function fi_tostr returns=pointer query=yes versions=FABRIC_1.0
    data:pointer datatype:tostr_type
function fi_tostr_r returns=pointer query=yes versions=FABRIC_1.4
    buf len data:pointer datatype:tostr_type
