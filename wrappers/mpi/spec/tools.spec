# The tool information interface. Its handles are pointers in every ABI, and are shown as such.

parameters name
    name:filled.string[name_len_before] name_len:inout.int
parameters description
    desc:filled.string[desc_len_before] desc_len:inout.int

function MPI_T_init_thread roles=local
    required:thread_level provided:out.thread_level
function MPI_T_finalize roles=local
function MPI_T_enum_get_info roles=query
    enumtype:pointer num:out.int +name
function MPI_T_enum_get_item roles=query
    enumtype:pointer index:int value:out.int +name

# Control variables

function MPI_T_cvar_get_num roles=query
    num_cvar:out.int
function MPI_T_cvar_get_info roles=query
    cvar_index:int +name verbosity:out.verbosity datatype:out.datatype enumtype:out.pointer
    +description bind:out.binding scope:out.scope
function MPI_T_cvar_get_index roles=query
    name:string cvar_index:out.int
function MPI_T_cvar_handle_alloc roles=local
    cvar_index:int obj_handle:pointer handle:out.pointer count:out.int
function MPI_T_cvar_handle_free roles=local
    handle:ref.pointer
function MPI_T_cvar_read MPI_T_cvar_write roles=local
    handle:pointer buf:pointer

# Performance variables

function MPI_T_pvar_get_num roles=query
    num_pvar:out.int
function MPI_T_pvar_get_info roles=query
    pvar_index:int +name verbosity:out.verbosity var_class:out.pvar_class datatype:out.datatype
    enumtype:out.pointer +description bind:out.binding readonly:out.bool continuous:out.bool
    atomic:out.bool
function MPI_T_pvar_get_index roles=query
    name:string var_class:pvar_class pvar_index:out.int
function MPI_T_pvar_session_create roles=local
    pe_session:out.pointer
function MPI_T_pvar_session_free roles=local
    pe_session:ref.pointer
function MPI_T_pvar_handle_alloc roles=local
    pe_session:pointer pvar_index:int obj_handle:pointer handle:out.pointer count:out.int
function MPI_T_pvar_handle_free roles=local
    pe_session:pointer handle:ref.pointer
function MPI_T_pvar_start MPI_T_pvar_stop MPI_T_pvar_reset roles=local
    pe_session:pointer handle:pointer
function MPI_T_pvar_read MPI_T_pvar_write MPI_T_pvar_readreset roles=local
    pe_session:pointer handle:pointer buf:pointer

# Events

function MPI_T_source_get_num roles=query
    num_sources:out.int
function MPI_T_source_get_info roles=local
    source_index:int +name +description ordering:out.source_order ticks_per_second:out.bigcount
    max_ticks:out.bigcount info:out.info
function MPI_T_source_get_timestamp roles=query
    source_index:int timestamp:out.bigcount
function MPI_T_event_get_num roles=query
    num_events:out.int
function MPI_T_event_get_info roles=local
    event_index:int +name verbosity:out.verbosity
    array_of_datatypes:out.datatype[MIN(num_elements_before,*num_elements)] \
        array_of_displacements:out.aint[MIN(num_elements_before,*num_elements)] when=num_elements
    num_elements:inout.int enumtype:out.pointer info:out.info +description bind:out.binding
function MPI_T_event_get_index roles=query
    name:string event_index:out.int
function MPI_T_event_handle_alloc roles=local
    event_index:int obj_handle:pointer info event_registration:out.pointer
function MPI_T_event_handle_set_info roles=local
    event_registration:pointer info
function MPI_T_event_handle_get_info roles=local
    event_registration:pointer info_used:out.info
function MPI_T_event_register_callback roles=local
    event_registration:pointer cb_safety:callback_safety info user_data:pointer
    event_cb_function:callback
function MPI_T_event_callback_set_info roles=local
    event_registration:pointer cb_safety:callback_safety info
function MPI_T_event_callback_get_info roles=local
    event_registration:pointer cb_safety:callback_safety info_used:out.info
function MPI_T_event_handle_free roles=local
    event_registration:pointer user_data:pointer free_cb_function:callback
function MPI_T_event_set_dropped_handler roles=local
    event_registration:pointer dropped_cb_function:callback
function MPI_T_event_read roles=query
    event_instance:pointer element_index:int buffer:pointer
function MPI_T_event_copy roles=query
    event_instance:pointer buffer:pointer
function MPI_T_event_get_timestamp roles=query
    event_instance:pointer event_timestamp:out.bigcount
function MPI_T_event_get_source roles=query
    event_instance:pointer source_index:out.int

# Categories

function MPI_T_category_get_num roles=query
    num_cat:out.int
function MPI_T_category_get_info roles=query
    cat_index:int +name +description num_cvars:out.int num_pvars:out.int num_categories:out.int
function MPI_T_category_get_num_events roles=query
    cat_index:int num_events:out.int
function MPI_T_category_get_index roles=query
    name:string cat_index:out.int
function MPI_T_category_get_cvars roles=query
    cat_index:int len:int indices:out.int[MIN(len,ftr_mpi_category(cat_index).cvars)]
function MPI_T_category_get_pvars roles=query
    cat_index:int len:int indices:out.int[MIN(len,ftr_mpi_category(cat_index).pvars)]
function MPI_T_category_get_events roles=query
    cat_index:int len:int indices:out.int[MIN(len,ftr_mpi_category(cat_index).events)]
function MPI_T_category_get_categories roles=query
    cat_index:int len:int indices:out.int[MIN(len,ftr_mpi_category(cat_index).categories)]
function MPI_T_category_changed roles=query
    update_number:out.int
