# The object classes with the tables that follow each one's fid, and the table that all share.

handle fabric c="struct fid_fabric *" tables="fabric"
handle domain c="struct fid_domain *" tables="domain mr"
handle ep c="struct fid_ep *" tables="ep cm msg rma tagged atomic collective"
handle pep c="struct fid_pep *" tables="ep cm"
handle stx c="struct fid_stx *" tables="ep"
handle av c="struct fid_av *" tables="av"
handle av_set c="struct fid_av_set *" tables="av_set"
handle mr c="struct fid_mr *" tables=""
handle eq c="struct fid_eq *" tables="eq"
handle cq c="struct fid_cq *" tables="cq"
handle cntr c="struct fid_cntr *" tables="cntr"
handle wait c="struct fid_wait *" tables="wait"
handle poll c="struct fid_poll *" tables="poll"
handle mc c="struct fid_mc *" tables=""
handle fid c="struct fid *" tables="" put="ftr_put_fid(thread, $)"

table fid fi_ops
function fi_close slot=close roles=fi-close reshapes=closes
    fid
    children:filled.children@children key=yes
    child_count:filled.child_count key=yes
    before "ftr_closing(self)"
    always "ftr_closed(self, ret)"
    last "ftr_forget_closed(thread, self, ret)"

function fi_import_fid slot=bind reshapes=yes
    fid expfid:fid flags:bind_flags
    success "ftr_bound(thread, self, expfid, flags)"
function fi_ep_bind when="kind == FTR_KIND_ep && fid->fclass != FI_CLASS_SEP"
    ep:self fid:fid=expfid flags:bind_flags
function fi_scalable_ep_bind when="kind == FTR_KIND_ep"
    sep:self fid:fid=expfid flags:bind_flags
function fi_pep_bind when="kind == FTR_KIND_pep"
    pep:self fid:fid=expfid flags:bind_flags
function fi_domain_bind when="kind == FTR_KIND_domain"
    domain:self eq:fid=expfid flags:domain_bind_flags
function fi_av_bind when="kind == FTR_KIND_av"
    av:self eq:fid=expfid flags:bind_flags
function fi_mr_bind when="kind == FTR_KIND_mr"
    mr:self bfid:fid=expfid flags:bind_flags

function fi_control slot=control reshapes=yes
    fid command
    arg:filled.control_arg[command] even_if=true
    success "ftr_controlled(&call, self, command, arg)"
function fi_enable when="command == FI_ENABLE && kind == FTR_KIND_ep"
    ep:self
function fi_mr_enable when="command == FI_ENABLE && kind == FTR_KIND_mr"
    mr:self
function fi_ep_alias when="command == FI_ALIAS && arg && kind == FTR_KIND_ep" arg=fi_alias depth=3
    ep:self alias_ep:filled.fid=*ARG->fid flags:op_flags=ARG->flags
function fi_alias when="command == FI_ALIAS && arg" arg=fi_alias depth=2
    fid alias_fid:filled.fid=*ARG->fid flags:op_flags=ARG->flags
function fi_get_val when="command == FI_GET_VAL && arg" arg=ftr_fi_fid_var depth=2
    fid name:int=ARG->name val:pointer=ARG->val
function fi_set_val when="command == FI_SET_VAL && arg" arg=ftr_fi_fid_var depth=2
    fid name:int=ARG->name val:pointer=ARG->val
function fi_export_fid when="command == FI_EXPORT_FID && arg" arg=ftr_fi_fid_export depth=2
    fid flags:no_flags=ARG->flags expfid:filled.fid=*ARG->fid context:pointer=ARG->context
function fi_mr_raw_attr when="command == FI_GET_RAW_MR && arg" arg=fi_mr_raw_attr
    mr:self base_addr:out.hex=ARG->base_addr raw_key:filled.bytes[*ARG->key_size]=ARG->raw_key
    key_size:out.size=ARG->key_size even_if=true
    flags:mr_flags=ARG->flags
function fi_mr_map_raw when="command == FI_MAP_RAW_MR && arg" arg=fi_mr_map_raw
    domain:self base_addr:hex=ARG->base_addr raw_key:bytes[ARG->key_size]=ARG->raw_key
    key_size:size=ARG->key_size key:out.key=ARG->key flags:mr_flags=ARG->flags
function fi_mr_unmap_key when="command == FI_UNMAP_KEY && arg"
    domain:self key:key=*(uint64_t*)arg
function fi_mr_refresh when="command == FI_REFRESH && arg" arg=fi_mr_modify
    mr:self iov:iov[ARG->attr.iov_count]=ARG->attr.mr_iov count:size=ARG->attr.iov_count
    flags:mr_flags=ARG->flags

function fi_open_ops slot=ops_open
    fid name flags:no_flags ops:out.pointer context
# Only fi_tostr calls this slot, so a program's call shows under that name.
function fi_tostr_fid slot=tostr optional=yes query=yes
    fid buf len
function fi_set_ops slot=ops_set optional=yes
    fid name flags:no_flags ops:pointer context

kind self c="void *" put="ftr_put_fid_name(thread, self)" use=object
kind children c="void *" put="ftr_put_children(thread, self, ret)"
kind child_count c="void *" type=UINT word="ftr_child_count(self, ret)"
kind fid_slot c="struct fid **" type=HEX

struct fi_fid_var
    name:int val:pointer
struct fi_fid_export
    fid:fid_slot flags:no_flags context
