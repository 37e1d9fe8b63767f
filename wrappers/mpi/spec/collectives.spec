# Collective communication, on whole communicators and among neighbours.

term peers "ftr_mpi_peers(comm_record)"
term own_size "ftr_mpi_own_size(comm_record)"
term at_root "ftr_mpi_is_root(comm_record, root)"
term at_leaf "ftr_mpi_is_leaf(comm_record, root)"
term sends_own "sendbuf != MPI_IN_PLACE"
term receives_own "recvbuf != MPI_IN_PLACE"
term indegree_of_comm "ftr_mpi_indegree(comm_record)"
term outdegree_of_comm "ftr_mpi_outdegree(comm_record)"

parameters sendbuf
    sendbuf:buffer@send_buffer
parameters recvbuf
    recvbuf:buffer@recv_buffer
parameters sendtype
    sendtype:datatype@send_type
parameters recvtype
    recvtype:datatype@recv_type
parameters send_each
    sendcount:count@send_count +sendtype
parameters recv_each
    recvcount:count@recv_count +recvtype
parameters rooted
    root:rank@root comm
parameters reduced
    count@send_count@recv_count datatype@send_type@recv_type op@op

function MPI_Barrier roles="collective barrier" nonblocking=MPI_Ibarrier persistent=MPI_Barrier_init
    comm
function MPI_Bcast roles="collective broadcast" nonblocking=MPI_Ibcast persistent=MPI_Bcast_init \
        sends=at_root receives="at_leaf && !at_root"
    buffer@send_buffer@recv_buffer count@send_count@recv_count datatype@send_type@recv_type \
        when="at_root || at_leaf"
    +rooted

function MPI_Gather roles="collective gather" recv_times=peers \
        nonblocking=MPI_Igather persistent=MPI_Gather_init
    +sendbuf when=at_leaf
    +send_each when="at_leaf && sends_own"
    +recvbuf +recv_each when=at_root
    +rooted
function MPI_Gatherv roles="collective gather" nonblocking=MPI_Igatherv persistent=MPI_Gatherv_init
    +sendbuf when=at_leaf
    +send_each when="at_leaf && sends_own"
    +recvbuf recvcounts:count[peers]@recv_counts displs:displ[peers]@recv_displs +recvtype \
        when=at_root
    +rooted
function MPI_Scatter roles="collective scatter" send_times=peers \
        nonblocking=MPI_Iscatter persistent=MPI_Scatter_init
    +sendbuf +send_each when=at_root
    +recvbuf when=at_leaf
    +recv_each when="at_leaf && receives_own"
    +rooted
function MPI_Scatterv roles="collective scatter" \
        nonblocking=MPI_Iscatterv persistent=MPI_Scatterv_init
    +sendbuf sendcounts:count[peers]@send_counts displs:displ[peers]@send_displs +sendtype \
        when=at_root
    +recvbuf when=at_leaf
    +recv_each when="at_leaf && receives_own"
    +rooted

function MPI_Allgather roles="collective allgather" recv_times=peers \
        nonblocking=MPI_Iallgather persistent=MPI_Allgather_init
    +sendbuf
    +send_each when=sends_own
    +recvbuf +recv_each comm
function MPI_Allgatherv roles="collective allgather" \
        nonblocking=MPI_Iallgatherv persistent=MPI_Allgatherv_init
    +sendbuf
    +send_each when=sends_own
    +recvbuf recvcounts:count[peers]@recv_counts displs:displ[peers]@recv_displs +recvtype comm
function MPI_Alltoall roles="collective alltoall" send_times=peers recv_times=peers \
        nonblocking=MPI_Ialltoall persistent=MPI_Alltoall_init
    +sendbuf
    +send_each when=sends_own
    +recvbuf +recv_each comm
function MPI_Alltoallv roles="collective alltoall" \
        nonblocking=MPI_Ialltoallv persistent=MPI_Alltoallv_init
    +sendbuf
    sendcounts:count[peers]@send_counts sdispls:displ[peers]@send_displs +sendtype when=sends_own
    +recvbuf recvcounts:count[peers]@recv_counts rdispls:displ[peers]@recv_displs +recvtype comm
function MPI_Alltoallw roles="collective alltoall" \
        nonblocking=MPI_Ialltoallw persistent=MPI_Alltoallw_init
    +sendbuf
    sendcounts:count[peers]@send_counts sdispls:displ[peers]@send_displs \
        sendtypes:datatype[peers]@send_types when=sends_own
    +recvbuf recvcounts:count[peers]@recv_counts rdispls:displ[peers]@recv_displs
    recvtypes:datatype[peers]@recv_types comm

# Reductions

function MPI_Reduce roles="collective reduce" nonblocking=MPI_Ireduce persistent=MPI_Reduce_init
    +sendbuf when=at_leaf
    +recvbuf when=at_root
    +reduced when="at_root || at_leaf"
    +rooted
function MPI_Allreduce roles="collective allreduce" \
        nonblocking=MPI_Iallreduce persistent=MPI_Allreduce_init
    +sendbuf +recvbuf +reduced comm
function MPI_Scan roles="collective scan" nonblocking=MPI_Iscan persistent=MPI_Scan_init
    +sendbuf +recvbuf +reduced comm
function MPI_Exscan roles="collective exscan" nonblocking=MPI_Iexscan persistent=MPI_Exscan_init \
        receives="comm_record->rank > 0"
    +sendbuf +recvbuf +reduced comm
function MPI_Reduce_scatter_block roles="collective reduce_scatter" \
        nonblocking=MPI_Ireduce_scatter_block persistent=MPI_Reduce_scatter_block_init \
        send_elements="ftr_mpi_times(recvcount, own_size)"
    +sendbuf +recvbuf recvcount:count@recv_count datatype@send_type@recv_type op@op comm
function MPI_Reduce_scatter roles="collective reduce_scatter" \
        nonblocking=MPI_Ireduce_scatter persistent=MPI_Reduce_scatter_init \
        send_elements="ftr_mpi_total(FTR_MPI_INTS(recvcounts, own_size))" \
        recv_elements="ftr_mpi_int_at(FTR_MPI_INTS(recvcounts, own_size), comm_record->rank)"
    +sendbuf +recvbuf recvcounts:count[own_size]@recv_counts datatype@send_type@recv_type op@op comm

function MPI_Reduce_local roles=local
    inbuf:buffer inoutbuf:buffer count datatype op
function MPI_Op_create roles=local
    user_fn:counting_callback commute:bool op:new.op
    success "op_record->commute = commute"
# MPICH 5's Fortran bindings make their operations with this.
function MPIX_Op_create_x roles=local
    user_fn_x:callback destructor_fn:callback commute:bool extra_state:pointer op:new.op
    success "op_record->commute = commute"
function MPI_Op_free roles=local
    op:freed.op
function MPI_Op_commutative roles=query
    op commute:out.bool

# Neighbourhoods

parameters from_neighbours
    +recvbuf recvcounts:count[indegree_of_comm]@recv_counts
parameters to_neighbours
    +sendbuf sendcounts:count[outdegree_of_comm]@send_counts

function MPI_Neighbor_allgather roles="collective neighbour allgather" recv_times=indegree_of_comm \
        nonblocking=MPI_Ineighbor_allgather persistent=MPI_Neighbor_allgather_init
    +sendbuf +send_each +recvbuf +recv_each comm
function MPI_Neighbor_allgatherv roles="collective neighbour allgather" \
        nonblocking=MPI_Ineighbor_allgatherv persistent=MPI_Neighbor_allgatherv_init
    +sendbuf +send_each +from_neighbours displs:displ[indegree_of_comm]@recv_displs +recvtype comm
function MPI_Neighbor_alltoall roles="collective neighbour alltoall" \
        send_times=outdegree_of_comm recv_times=indegree_of_comm \
        nonblocking=MPI_Ineighbor_alltoall persistent=MPI_Neighbor_alltoall_init
    +sendbuf +send_each +recvbuf +recv_each comm
function MPI_Neighbor_alltoallv roles="collective neighbour alltoall" \
        nonblocking=MPI_Ineighbor_alltoallv persistent=MPI_Neighbor_alltoallv_init
    +to_neighbours sdispls:displ[outdegree_of_comm]@send_displs +sendtype
    +from_neighbours rdispls:displ[indegree_of_comm]@recv_displs +recvtype comm
function MPI_Neighbor_alltoallw roles="collective neighbour alltoall" \
        nonblocking=MPI_Ineighbor_alltoallw persistent=MPI_Neighbor_alltoallw_init
    +to_neighbours sdispls:aint[outdegree_of_comm]@send_displs
    sendtypes:datatype[outdegree_of_comm]@send_types
    +from_neighbours rdispls:aint[indegree_of_comm]@recv_displs
    recvtypes:datatype[indegree_of_comm]@recv_types comm
