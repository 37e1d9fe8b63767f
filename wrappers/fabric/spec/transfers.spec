# Messages, tagged messages and RMA. `posts` is tx, rx, or inject if no completion follows.

struct fi_msg
    msg_iov:iov[s->iov_count] desc iov_count addr:fi_addr context data
    last "ftr_put_trigger(thread, s->context, view)"
struct fi_msg_tagged
    msg_iov:iov[s->iov_count] desc iov_count addr:fi_addr tag ignore context data
    last "ftr_put_trigger(thread, s->context, view)"
struct fi_msg_rma
    msg_iov:iov[s->iov_count] desc iov_count addr:fi_addr rma_iov:rma_iov[s->rma_iov_count]
    rma_iov_count context data
    last "ftr_put_trigger(thread, s->context, view)"

table msg fi_ops_msg
function fi_recv slot=recv posts=rx roles=fi-receive hot=yes
    ep buf len desc src_addr context
function fi_recvv slot=recvv posts=rx roles=fi-receive
    ep iov:iov[count] desc count src_addr context
function fi_recvmsg slot=recvmsg posts=rx roles=fi-receive
    ep msg:fi_msg flags:op_flags
function fi_send slot=send posts=tx roles=fi-send hot=yes
    ep buf len desc dest_addr context
function fi_sendv slot=sendv posts=tx roles=fi-send
    ep iov:iov[count] desc count dest_addr context
function fi_sendmsg slot=sendmsg posts=tx roles=fi-send
    ep msg:fi_msg flags:op_flags
function fi_inject slot=inject posts=inject roles=fi-send hot=yes
    ep buf len dest_addr
function fi_senddata slot=senddata posts=tx roles=fi-send hot=yes
    ep buf len desc data dest_addr context
function fi_injectdata slot=injectdata posts=inject roles=fi-send hot=yes
    ep buf len data dest_addr

table tagged fi_ops_tagged
function fi_trecv slot=recv posts=rx roles=fi-receive hot=yes
    ep buf len desc src_addr tag ignore context
function fi_trecvv slot=recvv posts=rx roles=fi-receive
    ep iov:iov[count] desc count src_addr tag ignore context
function fi_trecvmsg slot=recvmsg posts=rx roles=fi-receive
    ep msg:fi_msg_tagged flags:op_flags
function fi_tsend slot=send posts=tx roles=fi-send hot=yes
    ep buf len desc dest_addr tag context
function fi_tsendv slot=sendv posts=tx roles=fi-send
    ep iov:iov[count] desc count dest_addr tag context
function fi_tsendmsg slot=sendmsg posts=tx roles=fi-send
    ep msg:fi_msg_tagged flags:op_flags
function fi_tinject slot=inject posts=inject roles=fi-send hot=yes
    ep buf len dest_addr tag
function fi_tsenddata slot=senddata posts=tx roles=fi-send hot=yes
    ep buf len desc data dest_addr tag context
function fi_tinjectdata slot=injectdata posts=inject roles=fi-send hot=yes
    ep buf len data dest_addr tag

table rma fi_ops_rma
function fi_read slot=read posts=tx roles=fi-rma hot=yes
    ep buf len desc src_addr addr:hex key context
function fi_readv slot=readv posts=tx roles=fi-rma
    ep iov:iov[count] desc count src_addr addr:hex key context
function fi_readmsg slot=readmsg posts=tx roles=fi-rma
    ep msg:fi_msg_rma flags:op_flags
function fi_write slot=write posts=tx roles=fi-rma hot=yes
    ep buf len desc dest_addr addr:hex key context
function fi_writev slot=writev posts=tx roles=fi-rma
    ep iov:iov[count] desc count dest_addr addr:hex key context
function fi_writemsg slot=writemsg posts=tx roles=fi-rma
    ep msg:fi_msg_rma flags:op_flags
function fi_inject_write slot=inject posts=inject roles=fi-rma hot=yes
    ep buf len dest_addr addr:hex key
function fi_writedata slot=writedata posts=tx roles=fi-rma
    ep buf len desc data dest_addr addr:hex key context
function fi_inject_writedata slot=injectdata posts=inject roles=fi-rma
    ep buf len data dest_addr addr:hex key
