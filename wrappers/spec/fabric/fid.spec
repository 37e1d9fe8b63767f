# The object classes with the tables that follow each one's fid, and the table that all share.

object fabric fabric
object domain domain mr
object ep ep cm msg rma tagged atomic collective
object pep ep cm
object stx ep
object av av
object av_set av_set
object mr
object eq eq
object cq cq
object cntr cntr
object wait wait
object poll poll
object mc
object fid

table fid fi_ops
call fi_close slot=close roles=fi-close reshapes=closes
    fid
    .key >children:children use=children
    .key >child_count:child_count
    .before "ftr_closing(self)"
    .always "ftr_closed(self, ret)"
    .last "ftr_forget_closed(thread, self, ret)"

call fi_import_fid slot=bind reshapes=yes
    fid expfid:fid flags:bind_flags
    .after "ftr_bound(thread, self, expfid, flags)"
call fi_ep_bind when="kind == FTR_KIND_ep && fid->fclass != FI_CLASS_SEP"
    ep:self fid:fid=expfid flags:bind_flags
call fi_scalable_ep_bind when="kind == FTR_KIND_ep"
    sep:self fid:fid=expfid flags:bind_flags
call fi_pep_bind when="kind == FTR_KIND_pep"
    pep:self fid:fid=expfid flags:bind_flags
call fi_domain_bind when="kind == FTR_KIND_domain"
    domain:self eq:fid=expfid flags:domain_bind_flags
call fi_av_bind when="kind == FTR_KIND_av"
    av:self eq:fid=expfid flags:bind_flags
call fi_mr_bind when="kind == FTR_KIND_mr"
    mr:self bfid:fid=expfid flags:bind_flags

call fi_control slot=control reshapes=yes
    fid command &arg:control_arg(command)
    .after "ftr_controlled(thread, call, self, command, arg)"
call fi_enable when="command == FI_ENABLE && kind == FTR_KIND_ep"
    ep:self
call fi_mr_enable when="command == FI_ENABLE && kind == FTR_KIND_mr"
    mr:self
call fi_ep_alias when="command == FI_ALIAS && arg && kind == FTR_KIND_ep" arg=fi_alias depth=3
    ep:self >alias_ep:fid=*ARG->fid flags:op_flags=ARG->flags
call fi_alias when="command == FI_ALIAS && arg" arg=fi_alias depth=2
    fid >alias_fid:fid=*ARG->fid flags:op_flags=ARG->flags
call fi_get_val when="command == FI_GET_VAL && arg" arg=ftr_fi_fid_var depth=2
    fid name:int=ARG->name val:pointer=ARG->val
call fi_set_val when="command == FI_SET_VAL && arg" arg=ftr_fi_fid_var depth=2
    fid name:int=ARG->name val:pointer=ARG->val
call fi_export_fid when="command == FI_EXPORT_FID && arg" arg=ftr_fi_fid_export depth=2
    fid flags:no_flags=ARG->flags >expfid:fid=*ARG->fid context:pointer=ARG->context
call fi_mr_raw_attr when="command == FI_GET_RAW_MR && arg" arg=fi_mr_raw_attr
    mr:self *base_addr:hex=ARG->base_addr >raw_key:bytes(*ARG->key_size)=ARG->raw_key
    &*key_size:size=ARG->key_size flags:mr_flags=ARG->flags
call fi_mr_map_raw when="command == FI_MAP_RAW_MR && arg" arg=fi_mr_map_raw
    domain:self base_addr:hex=ARG->base_addr raw_key:bytes(ARG->key_size)=ARG->raw_key
    key_size:size=ARG->key_size *key:key=ARG->key flags:mr_flags=ARG->flags
call fi_mr_unmap_key when="command == FI_UNMAP_KEY && arg"
    domain:self key:key=*(uint64_t*)arg
call fi_mr_refresh when="command == FI_REFRESH && arg" arg=fi_mr_modify
    mr:self iov:iov(ARG->attr.iov_count)=ARG->attr.mr_iov count:size=ARG->attr.iov_count
    flags:mr_flags=ARG->flags

call fi_open_ops slot=ops_open
    fid name flags:no_flags *ops:pointer context
# Only fi_tostr calls this slot, so a program's call shows under that name.
call fi_tostr_fid slot=tostr optional=yes query=yes
    fid buf len
call fi_set_ops slot=ops_set optional=yes
    fid name flags:no_flags ops:pointer context

kind self c="void *" put="ftr_put_object(thread, self)" use=object
kind children c="void *" put="ftr_put_children(thread, self, ret)"
kind child_count c="void *" type=UINT word="ftr_child_count(self, ret)"
kind fid_slot c="struct fid **" type=HEX

struct fi_fid_var
    name:int val:pointer
struct fi_fid_export
    fid:fid_slot flags:no_flags context
