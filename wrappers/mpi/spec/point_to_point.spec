# Point-to-point and partitioned communication.

parameters outgoing
    buf:buffer@send_buffer count@send_count datatype@send_type
parameters incoming
    buf:buffer@recv_buffer count@recv_count datatype@recv_type
parameters to
    dest:rank@dest tag@send_tag comm
parameters from
    source:rank@source tag@recv_tag comm

function MPI_Send roles="send standard" nonblocking=MPI_Isend persistent=MPI_Send_init hot=yes
    +outgoing +to
function MPI_Ssend roles="send synchronous" nonblocking=MPI_Issend persistent=MPI_Ssend_init
    +outgoing +to
function MPI_Bsend roles="send buffered" nonblocking=MPI_Ibsend persistent=MPI_Bsend_init
    +outgoing +to
function MPI_Rsend roles="send ready" nonblocking=MPI_Irsend persistent=MPI_Rsend_init
    +outgoing +to
function MPI_Recv roles=receive nonblocking=MPI_Irecv persistent=MPI_Recv_init hot=yes
    +incoming +from status:filled.status

function MPI_Sendrecv roles="send standard receive" nonblocking=MPI_Isendrecv
    sendbuf:buffer@send_buffer sendcount:count@send_count sendtype:datatype@send_type
    dest:rank@dest sendtag:tag@send_tag
    recvbuf:buffer@recv_buffer recvcount:count@recv_count recvtype:datatype@recv_type
    source:rank@source recvtag:tag@recv_tag comm status:filled.status
function MPI_Sendrecv_replace roles="send standard receive" nonblocking=MPI_Isendrecv_replace
    buf:buffer@send_buffer@recv_buffer count@send_count@recv_count datatype@send_type@recv_type
    dest:rank@dest sendtag:tag@send_tag source:rank@source recvtag:tag@recv_tag
    comm status:filled.status

function MPI_Probe roles=probe
    +from status:filled.status
function MPI_Iprobe roles="probe test" fruitless=!*flag hot=yes
    +from flag:out.bool@flag
    status:filled.status when=*flag
function MPI_Mprobe roles="probe matched"
    +from message:new.message@message status:filled.status
function MPI_Improbe roles="probe matched test" fruitless=!*flag
    +from flag:out.bool@flag
    message:new.message@message status:filled.status when=*flag
function MPI_Mrecv roles="receive matched" nonblocking=MPI_Imrecv
    +incoming message:freed.message@message status:filled.status

function MPI_Psend_init roles="send standard partitioned persistent" send_times=partitions
    buf:buffer@send_buffer partitions:int@partitions count:bigcount@send_count datatype@send_type
    +to info request:new.request
function MPI_Precv_init roles="receive partitioned persistent" recv_times=partitions
    buf:buffer@recv_buffer partitions:int@partitions count:bigcount@recv_count datatype@recv_type
    +from info request:new.request
function MPI_Pready roles="local partition_ready"
    partition:int request
function MPI_Pready_range roles="local partition_ready"
    partition_low:int partition_high:int request
function MPI_Pready_list roles="local partition_ready"
    length:int array_of_partitions:int[length] request
function MPI_Parrived roles="local partition_test" fruitless=!*flag
    request partition:int flag:out.bool@flag

# Buffers for buffered sends

parameters attach
    buffer:attached size:count
parameters detach
    buffer_addr:out.attached size:out.count

function MPI_Buffer_attach roles=local
    +attach
function MPI_Buffer_detach
    +detach
function MPI_Buffer_flush nonblocking=MPI_Buffer_iflush
function MPI_Comm_attach_buffer roles=local
    comm +attach
function MPI_Comm_detach_buffer
    comm +detach
function MPI_Comm_flush_buffer nonblocking=MPI_Comm_iflush_buffer
    comm
function MPI_Session_attach_buffer roles=local
    session +attach
function MPI_Session_detach_buffer
    session +detach
function MPI_Session_flush_buffer nonblocking=MPI_Session_iflush_buffer
    session
