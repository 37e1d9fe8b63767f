# Completion queues, event queues, counters, wait sets and poll sets.

struct fi_cq_attr
    size flags:open_flags format:cq_format wait_obj signaling_vector:int wait_cond wait_set:fid
struct fi_eq_attr
    size flags:open_flags wait_obj signaling_vector:int wait_set:fid
struct fi_cntr_attr
    events:cntr_events wait_obj wait_set:fid flags:open_flags
struct fi_wait_attr
    wait_obj flags:no_flags
struct fi_poll_attr
    flags:no_flags
struct fi_wait_pollfd
    change_index:u64 nfds:size fd:pointer
struct fi_mutex_cond
    mutex:pointer cond:pointer

# A CQ entry in each format, after the two words that fitrace adds.
kind latency c=uint64_t type=DURATION
row fi_cq_entry
    posted_by:u64 latency op_context
row fi_cq_msg_entry
    posted_by:u64 latency op_context flags:cq_flags len
row fi_cq_data_entry
    posted_by:u64 latency op_context flags:cq_flags len buf data
row fi_cq_tagged_entry
    posted_by:u64 latency op_context flags:cq_flags len buf data tag

struct fi_cq_err_entry
    op_context flags:cq_flags len buf data tag olen:size err prov_errno
    err_data:pointer
    err_data_size:size since=1.5
    src_addr:given_addr since=1.20
struct fi_eq_entry
    fid context data
struct fi_eq_err_entry
    fid context data err prov_errno
    err_data:pointer
    err_data_size:size since=1.5

# A string that may have been cut to % bytes with no end.
kind text c="const char *" put="ftr_put_fitted(thread, $, buf, %)"
# The first of these writes `completes` as well, which must follow it.
kind completions c="void *" put="ftr_put_completions(thread, call.recorded, self, buf, ret, &unsure)"
kind cq_error c="void *" put="ftr_put_cq_error(thread, call.recorded, self, buf, ret, &unsure)"
kind completes c="void *" put=""
kind unsure c="void *" type=BOOL word="unsure ? 1 : FTR_ABSENT"
kind eq_entry c="void *" put="ftr_put_eq_entry(thread, self, event, buf, ret)"
kind eq_error c="void *" put="ftr_put_eq_error(thread, self, buf, ret)"

table cq fi_ops_cq
function fi_cq_read slot=read returns=ssize roles=fi-poll reads=completions hot=yes
    cq buf count
function fi_cq_readfrom slot=readfrom returns=ssize roles=fi-poll reads=completions hot=yes
    cq buf count src_addr:filled.fi_addrs[ret]
function fi_cq_readerr slot=readerr returns=ssize roles="fi-poll fi-errors" reads=cq_error
    cq buf flags:op_flags
function fi_cq_sread slot=sread returns=ssize roles=fi-poll reads=completions
    cq buf count cond:pointer timeout
function fi_cq_sreadfrom slot=sreadfrom returns=ssize roles=fi-poll reads=completions
    cq buf count src_addr:filled.fi_addrs[ret] cond:pointer timeout
function fi_cq_signal slot=signal
    cq
function fi_cq_strerror slot=strerror returns=text[len] query=yes
    cq prov_errno err_data buf len

table eq fi_ops_eq
function fi_eq_read slot=read returns=ssize roles=fi-poll fruitless="ret == -FI_EAGAIN"
    eq event:out.eq_event buf len flags:op_flags
    entries:filled.eq_entry@entries key=yes
function fi_eq_readerr slot=readerr returns=ssize roles="fi-poll fi-errors" fruitless="!ret || ret == -FI_EAGAIN"
    eq buf flags:op_flags
    entries:filled.eq_error@entries key=yes
function fi_eq_write slot=write returns=ssize
    eq event:eq_event buf len flags:op_flags
function fi_eq_sread slot=sread returns=ssize roles=fi-poll \
        fruitless="ret == -FI_EAGAIN || ret == -FI_ETIMEDOUT"
    eq event:out.eq_event buf len timeout flags:op_flags
    entries:filled.eq_entry@entries key=yes
function fi_eq_strerror slot=strerror returns=text[len] query=yes
    eq prov_errno err_data buf len

table cntr fi_ops_cntr
function fi_cntr_read slot=read returns=u64 roles=fi-poll hot=yes \
        fruitless="ftr_count_is_same(&self->counts[0], ret)"
    cntr
function fi_cntr_readerr slot=readerr returns=u64 roles=fi-poll \
        fruitless="ftr_count_is_same(&self->counts[1], ret)"
    cntr
function fi_cntr_add slot=add
    cntr value
function fi_cntr_set slot=set
    cntr value
function fi_cntr_wait slot=wait roles=fi-poll fruitless="ret == -FI_ETIMEDOUT"
    cntr threshold timeout
function fi_cntr_adderr slot=adderr optional=yes
    cntr value
function fi_cntr_seterr slot=seterr optional=yes
    cntr value

table wait fi_ops_wait
function fi_wait slot=wait roles=fi-poll fruitless="ret == -FI_ETIMEDOUT"
    waitset:wait timeout

table poll fi_ops_poll
function fi_poll slot=poll roles=fi-poll fruitless="ret == 0"
    pollset:poll context:filled.contexts[ret] count:int
function fi_poll_add slot=poll_add
    pollset:poll event_fid:fid flags:no_flags
    success "ftr_bound(thread, self, event_fid, flags)"
function fi_poll_del slot=poll_del
    pollset:poll event_fid:fid flags:no_flags
    success "ftr_unbound(thread, self, event_fid)"
