# Atomics, and work that a counter triggers.

struct fi_atomic_attr
    count size
struct fi_msg_atomic
    msg_iov:ioc[s->iov_count] desc iov_count addr:fi_addr rma_iov:rma_ioc[s->rma_iov_count]
    rma_iov_count datatype op context data
    last "ftr_put_trigger(thread, s->context, view)"

table atomic fi_ops_atomic
function fi_atomic slot=write posts=tx roles=fi-atomic
    ep buf count desc dest_addr addr:hex key datatype op context
function fi_atomicv slot=writev posts=tx roles=fi-atomic
    ep iov:ioc[count] desc count dest_addr addr:hex key datatype op context
function fi_atomicmsg slot=writemsg posts=tx roles=fi-atomic
    ep msg:fi_msg_atomic flags:op_flags
function fi_inject_atomic slot=inject posts=inject roles=fi-atomic
    ep buf count dest_addr addr:hex key datatype op
function fi_fetch_atomic slot=readwrite posts=tx roles=fi-atomic
    ep buf count desc result result_desc dest_addr addr:hex key datatype op context
function fi_fetch_atomicv slot=readwritev posts=tx roles=fi-atomic
    ep iov:ioc[count] desc count resultv:ioc[result_count] result_desc result_count dest_addr
    addr:hex key datatype op context
function fi_fetch_atomicmsg slot=readwritemsg posts=tx roles=fi-atomic
    ep msg:fi_msg_atomic resultv:ioc[result_count] result_desc result_count flags:op_flags
function fi_compare_atomic slot=compwrite posts=tx roles=fi-atomic
    ep buf count desc compare compare_desc result result_desc dest_addr addr:hex key datatype op
    context
function fi_compare_atomicv slot=compwritev posts=tx roles=fi-atomic
    ep iov:ioc[count] desc count comparev:ioc[compare_count] compare_desc compare_count
    resultv:ioc[result_count] result_desc result_count dest_addr addr:hex key datatype op context
function fi_compare_atomicmsg slot=compwritemsg posts=tx roles=fi-atomic
    ep msg:fi_msg_atomic comparev:ioc[compare_count] compare_desc compare_count
    resultv:ioc[result_count] result_desc result_count flags:op_flags
function fi_atomicvalid slot=writevalid query=yes
    ep datatype op count:out.size
function fi_fetch_atomicvalid slot=readwritevalid query=yes
    ep datatype op count:out.size
function fi_compare_atomicvalid slot=compwritevalid query=yes
    ep datatype op count:out.size

struct fi_trigger_threshold
    cntr:fid threshold:size
struct fi_trigger_xpu
    count:int iface device:hex var:pointer
struct fi_msg_fetch
    msg_iov:ioc[s->iov_count] desc iov_count
struct fi_msg_compare
    msg_iov:ioc[s->iov_count] desc iov_count
struct fi_op_msg
    ep:fid msg:inline_fi_msg flags:op_flags
struct fi_op_tagged
    ep:fid msg:inline_fi_msg_tagged flags:op_flags
struct fi_op_rma
    ep:fid msg:inline_fi_msg_rma flags:op_flags
struct fi_op_atomic
    ep:fid msg:inline_fi_msg_atomic flags:op_flags
struct fi_op_fetch_atomic
    ep:fid msg:inline_fi_msg_atomic fetch:inline_fi_msg_fetch flags:op_flags
struct fi_op_compare_atomic
    ep:fid msg:inline_fi_msg_atomic fetch:inline_fi_msg_fetch compare:inline_fi_msg_compare
    flags:op_flags
struct fi_op_cntr
    cntr:fid value
struct fi_deferred_work
    context:context2 threshold triggering_cntr:fid completion_cntr:fid op_type
    op:work_op[s->op_type]

kind context2 c="struct fi_context2" type=HEX word=&$
