# Start-up, sessions, dynamic processes, timers and memory.

parameters command_line
    argc:ref.int
    argv:ref.strings[argc?*argc:-1]
    success "ftr_mpi_world_started(thread)"

function MPI_Init roles=init
    +command_line
    before "ftr_mpi_world_starting(thread)"
function MPI_Init_thread roles=init
    +command_line required:thread_level provided:out.thread_level
    before "ftr_mpi_world_starting(thread)"
function MPI_Finalize roles=finalize
function MPI_Abort roles=abort
    comm errorcode:int@code
function MPI_Initialized MPI_Finalized MPI_Is_thread_main roles=query
    flag:out.bool
function MPI_Query_thread roles=query
    provided:out.thread_level
function MPI_Pcontrol roles=local variadic=yes
    level:int
    before "if (level > 0) ftr_pause(thread, false)"
    success "if (level == 0) ftr_pause(thread, true)"

function MPI_Get_version roles=query
    version:out.int subversion:out.int
function MPI_Get_library_version roles=query
    version:filled.string resultlen:out.int
function MPI_Get_processor_name roles=query
    name:filled.string resultlen:out.int
function MPI_Get_hw_resource_info roles=local
    hw_info:new.info
function MPI_Wtime roles=query returns=seconds hot=yes
function MPI_Wtick roles=query returns=seconds
function MPI_Alloc_mem roles=local
    size:aint info baseptr:out.pointer
function MPI_Free_mem roles=local
    base:pointer

function MPI_Abi_get_version roles=query
    abi_major:out.int abi_minor:out.int
function MPI_Abi_get_info MPI_Abi_get_fortran_info roles=local
    info:new.info
function MPI_Abi_set_fortran_info roles=local
    info
function MPI_Abi_set_fortran_booleans roles=local
    logical_size:int logical_true:logical[logical_size] logical_false:logical[logical_size]
function MPI_Abi_get_fortran_booleans roles=query
    logical_size:int
    logical_true:filled.logical[logical_size] logical_false:filled.logical[logical_size] when=*is_set
    is_set:out.bool

# Sessions

function MPI_Session_init roles="init session"
    info errhandler session:new.session
    success "ftr_mpi_session_started(thread, *session)"
function MPI_Session_finalize roles="finalize session"
    session:freed.session
function MPI_Session_get_num_psets roles=query
    session info npset_names:out.int
function MPI_Session_get_nth_pset roles=query
    session info n:int pset_len:inout.int pset_name:filled.string[pset_len_before]
function MPI_Session_get_pset_info roles=local
    session pset_name:string info:new.info
function MPI_Session_get_info roles=local
    session info_used:new.info
function MPI_Session_set_info roles=local
    session info

# Dynamic processes

function MPI_Comm_spawn roles="collective bridge"
    command:string argv:argv maxprocs:int info when=at_root
    +rooted intercomm:new.comm
    array_of_errcodes:out.error[at_root?maxprocs:ftr_mpi_peers(intercomm_record)]
function MPI_Comm_spawn_multiple roles="collective bridge"
    count:int array_of_commands:strings[count] array_of_argv:argvs[count] \
        array_of_maxprocs:int[count] array_of_info:info[count] when=at_root
    +rooted intercomm:new.comm array_of_errcodes:out.error[ftr_mpi_peers(intercomm_record)]
function MPI_Comm_get_parent roles=local
    parent:lent.comm
    success "ftr_mpi_comm_among(parent_record, 0)"
function MPI_Comm_accept MPI_Comm_connect roles="collective bridge"
    port_name:string info when=at_root
    +rooted newcomm:new.comm
    success "ftr_mpi_comm_among(newcomm_record, 0)"
function MPI_Comm_join roles=bridge
    fd:int intercomm:new.comm
    success "ftr_mpi_comm_among(intercomm_record, 0)"
function MPI_Comm_disconnect roles=collective
    comm:freed.comm
function MPI_Open_port
    info port_name:filled.string
function MPI_Close_port
    port_name:string
function MPI_Publish_name MPI_Unpublish_name
    service_name:string info port_name:string
function MPI_Lookup_name
    service_name:string info port_name:filled.string
