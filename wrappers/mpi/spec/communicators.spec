# Groups, communicators and their topologies.

function MPI_Group_size roles=query
    group size:out.int
function MPI_Group_rank roles=query
    group rank:out.rank
function MPI_Group_translate_ranks roles=query
    group1:group n:int ranks1:rank[n] group2:group ranks2:out.rank[n]
function MPI_Group_compare roles=query
    group1:group group2:group result:out.comparison
function MPI_Comm_group MPI_Comm_remote_group roles=local
    comm group:shared.group
function MPI_Group_union MPI_Group_intersection MPI_Group_difference roles=local
    group1:group group2:group newgroup:shared.group
function MPI_Group_incl MPI_Group_excl roles=local
    group n:int ranks:rank[n] newgroup:shared.group
function MPI_Group_range_incl MPI_Group_range_excl roles=local
    group n:int ranges:ranges[n] newgroup:shared.group
function MPI_Group_from_session_pset roles=local
    session pset_name:string newgroup:shared.group
function MPI_Group_free roles=local
    group:freed.group

function MPI_Comm_size MPI_Comm_remote_size roles=query
    comm size:out.int
function MPI_Comm_rank roles=query
    comm rank:out.rank
function MPI_Comm_test_inter roles=query
    comm flag:out.bool
function MPI_Comm_compare roles=query
    comm1:comm comm2:comm result:out.comparison
function MPI_Comm_set_info roles=collective
    comm info
function MPI_Comm_get_info roles=local
    comm info_used:new.info
function MPI_Comm_set_name roles=local
    comm comm_name:string
    success "ftr_mpi_label(thread, &comm_record->handle, comm_name)"
function MPI_Comm_get_name roles=query
    comm comm_name:filled.string resultlen:out.int

# A new communicator takes its identity from the call's communicator and sequence number, unless a
# hook gives it another origin.

function MPI_Comm_dup roles=collective nonblocking=MPI_Comm_idup
    comm newcomm:new.comm
    success "ftr_mpi_comm_copy(newcomm_record, comm_record)"
function MPI_Comm_dup_with_info roles=collective nonblocking=MPI_Comm_idup_with_info
    comm info newcomm:new.comm
    success "ftr_mpi_comm_copy(newcomm_record, comm_record)"
function MPI_Comm_create roles=collective
    comm group newcomm:new.comm
function MPI_Comm_split roles=collective
    comm color:maybe_int key:int newcomm:new.comm
function MPI_Comm_split_type roles=collective
    comm split_type key:int info newcomm:new.comm
function MPI_Comm_create_group roles=among_group
    comm group@group tag newcomm:new.comm
    success "ftr_mpi_comm_among(newcomm_record, comm_record->identity + tag)"
function MPI_Comm_create_from_group roles=among_group
    group@group stringtag:string info errhandler newcomm:new.comm
    success "ftr_mpi_comm_among(newcomm_record, ftr_mpi_hash_tag(stringtag))"
function MPI_Comm_free
    comm:freed.comm

function MPI_Intercomm_create roles="collective bridge"
    local_comm:comm local_leader:rank@root
    peer_comm:comm remote_leader:rank when="ftr_mpi_is_root(local_comm_record, local_leader)"
    tag newintercomm:new.comm
    success "ftr_mpi_comm_among(newintercomm_record, 0)"
function MPI_Intercomm_create_from_groups roles="among_group bridge"
    local_group:group@group local_leader:rank remote_group:group remote_leader:rank
    stringtag:string info errhandler newintercomm:new.comm
    success "ftr_mpi_comm_among(newintercomm_record, ftr_mpi_hash_tag(stringtag))"
function MPI_Intercomm_merge roles=collective
    intercomm:comm high:bool newintracomm:new.comm

# Cartesian topologies

term dimensions "ftr_mpi_dimensions(comm_record)"

function MPI_Cart_create roles=collective
    comm_old:comm ndims:int dims:int[ndims] periods:bool[ndims] reorder:bool comm_cart:new.comm
    success "ftr_mpi_comm_shaped(comm_cart_record, MPI_CART)"
function MPI_Cart_sub roles=collective
    comm remain_dims:bool[dimensions] newcomm:new.comm
    success "ftr_mpi_comm_shaped(newcomm_record, MPI_CART)"
function MPI_Dims_create roles=query
    nnodes:int ndims:int dims:inout.int[ndims]
function MPI_Topo_test roles=query
    comm status:out.topology
function MPI_Cartdim_get roles=query
    comm ndims:out.int
function MPI_Cart_get roles=query
    comm maxdims:int dims:out.int[MIN(maxdims,dimensions)] periods:out.bool[MIN(maxdims,dimensions)]
    coords:out.int[MIN(maxdims,dimensions)]
function MPI_Cart_rank roles=query
    comm coords:int[dimensions] rank:out.rank
function MPI_Cart_coords roles=query
    comm rank maxdims:int coords:out.int[MIN(maxdims,dimensions)]
function MPI_Cart_shift roles=query
    comm direction:int disp:int rank_source:out.rank rank_dest:out.rank
function MPI_Cart_map roles=query
    comm ndims:int dims:int[ndims] periods:bool[ndims] newrank:out.rank

# Graphs

term edge_count "ftr_mpi_int_at(FTR_MPI_INTS(index, nnodes), nnodes - 1)"
term degree_total "ftr_mpi_total(FTR_MPI_INTS(degrees, n))"

function MPI_Graph_create roles=collective
    comm_old:comm nnodes:int index:int[nnodes] edges:rank[edge_count] reorder:bool
    comm_graph:new.comm
    success "ftr_mpi_comm_shaped(comm_graph_record, MPI_GRAPH)"
function MPI_Graph_map roles=query
    comm nnodes:int index:int[nnodes] edges:rank[edge_count] newrank:out.rank
function MPI_Graphdims_get roles=query
    comm nnodes:out.int nedges:out.int
function MPI_Graph_get roles=query
    comm maxindex:int maxedges:int index:out.int[MIN(maxindex,own_size)]
    edges:out.rank[MIN(maxedges,ftr_mpi_graph_edges(comm))]
function MPI_Graph_neighbors_count roles=query
    comm rank nneighbors:out.int
function MPI_Graph_neighbors roles=query
    comm rank maxneighbors:int neighbors:out.rank[MIN(maxneighbors,ftr_mpi_graph_degree(comm,rank))]

function MPI_Dist_graph_create roles=collective
    comm_old:comm n:int sources:rank[n] degrees:int[n] destinations:rank[degree_total]
    weights:weights[degree_total] info reorder:bool comm_dist_graph:new.comm
    success "ftr_mpi_comm_shaped(comm_dist_graph_record, MPI_DIST_GRAPH)"
function MPI_Dist_graph_create_adjacent roles=collective
    comm_old:comm indegree:int sources:rank[indegree] sourceweights:weights[indegree]
    outdegree:int destinations:rank[outdegree] destweights:weights[outdegree]
    info reorder:bool comm_dist_graph:new.comm
    success "ftr_mpi_comm_shaped(comm_dist_graph_record, MPI_DIST_GRAPH)"
function MPI_Dist_graph_neighbors_count roles=query
    comm indegree:out.int outdegree:out.int weighted:out.bool
function MPI_Dist_graph_neighbors roles=query
    comm maxindegree:int sources:out.rank[MIN(maxindegree,indegree_of_comm)]
    sourceweights:filled.weights[MIN(maxindegree,indegree_of_comm)] when=comm_record->topology.weighted
    maxoutdegree:int destinations:out.rank[MIN(maxoutdegree,outdegree_of_comm)]
    destweights:filled.weights[MIN(maxoutdegree,outdegree_of_comm)] when=comm_record->topology.weighted
