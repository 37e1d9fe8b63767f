# Collectives and the address sets that they run over.

struct fi_av_set_attr
    count start_addr:given_addr end_addr:given_addr stride:u64 comm_key_size:size
    comm_key:secret[s->comm_key_size] flags:av_set_flags
struct fi_collective_attr
    op datatype datatype_attr:inline_fi_atomic_attr max_members:size mode
struct fi_msg_collective
    msg_iov:ioc[s->iov_count] desc iov_count coll_addr root_addr coll datatype op context

table av_set fi_ops_av_set
function fi_av_set_union slot=set_union
    dst:av_set src:av_set
function fi_av_set_intersect slot=intersect
    dst:av_set src:av_set
function fi_av_set_diff slot=diff
    dst:av_set src:av_set
function fi_av_set_insert slot=insert
    set:av_set addr:fi_addr
function fi_av_set_remove slot=remove
    set:av_set addr:fi_addr
function fi_av_set_addr slot=addr query=yes
    set:av_set coll_addr:out.given_addr

table collective fi_ops_collective
function fi_barrier slot=barrier posts=tx roles=fi-collective
    ep coll_addr context
function fi_broadcast slot=broadcast posts=tx roles=fi-collective
    ep buf count desc coll_addr root_addr datatype flags:op_flags context
function fi_alltoall slot=alltoall posts=tx roles=fi-collective
    ep buf count desc result result_desc coll_addr datatype flags:op_flags context
function fi_allreduce slot=allreduce posts=tx roles=fi-collective
    ep buf count desc result result_desc coll_addr datatype op flags:op_flags context
function fi_allgather slot=allgather posts=tx roles=fi-collective
    ep buf count desc result result_desc coll_addr datatype flags:op_flags context
function fi_reduce_scatter slot=reduce_scatter posts=tx roles=fi-collective
    ep buf count desc result result_desc coll_addr datatype op flags:op_flags context
function fi_reduce slot=reduce posts=tx roles=fi-collective
    ep buf count desc result result_desc coll_addr root_addr datatype op flags:op_flags context
function fi_scatter slot=scatter posts=tx roles=fi-collective
    ep buf count desc result result_desc coll_addr root_addr datatype flags:op_flags context
function fi_gather slot=gather posts=tx roles=fi-collective
    ep buf count desc result result_desc coll_addr root_addr datatype flags:op_flags context
# The headers have no function for this slot.
function fi_collective_msg slot=msg posts=tx roles=fi-collective
    ep msg:fi_msg_collective resultv:ioc[result_count] result_desc result_count flags:op_flags
function fi_barrier2 slot=barrier2 optional=yes posts=tx roles=fi-collective
    ep coll_addr flags:op_flags context
