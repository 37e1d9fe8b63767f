# Cached attributes, info objects, error handlers and error codes.

function MPI_Comm_create_keyval roles=local
    comm_copy_attr_fn:callback comm_delete_attr_fn:callback comm_keyval:out.keyval
    extra_state:pointer
function MPI_Comm_free_keyval roles=local
    comm_keyval:ref.keyval
function MPI_Comm_set_attr roles=local
    comm comm_keyval:keyval attribute_val:pointer
function MPI_Comm_get_attr roles=query
    comm comm_keyval:keyval +attribute
function MPI_Comm_delete_attr roles=local
    comm comm_keyval:keyval

function MPI_Win_create_keyval roles=local
    win_copy_attr_fn:callback win_delete_attr_fn:callback win_keyval:out.keyval extra_state:pointer
function MPI_Win_free_keyval roles=local
    win_keyval:ref.keyval
function MPI_Win_set_attr roles=local
    win win_keyval:keyval attribute_val:pointer
function MPI_Win_get_attr roles=query
    win win_keyval:keyval +attribute
function MPI_Win_delete_attr roles=local
    win win_keyval:keyval

function MPI_Type_create_keyval roles=local
    type_copy_attr_fn:callback type_delete_attr_fn:callback type_keyval:out.keyval
    extra_state:pointer
function MPI_Type_free_keyval roles=local
    type_keyval:ref.keyval
function MPI_Type_set_attr roles=local
    datatype type_keyval:keyval attribute_val:pointer
function MPI_Type_get_attr roles=query
    datatype type_keyval:keyval +attribute
function MPI_Type_delete_attr roles=local
    datatype type_keyval:keyval

function MPI_Keyval_create roles=local
    copy_fn:callback delete_fn:callback keyval:out.keyval extra_state:pointer
function MPI_Keyval_free roles=local
    keyval:ref.keyval
function MPI_Attr_put roles=local
    comm keyval attribute_val:pointer
function MPI_Attr_get roles=query
    comm keyval +attribute
function MPI_Attr_delete roles=local
    comm keyval

parameters attribute
    attribute_val:out.pointer when=*flag
    flag:out.bool

# Info objects. One that is being filled is described again when another call next uses it.

function MPI_Info_create roles=local
    info:new.info
function MPI_Info_create_env roles=local
    argc:int argv:strings[argc] info:new.info
function MPI_Info_dup roles=local
    info newinfo:new.info
function MPI_Info_free roles=local
    info:freed.info
function MPI_Info_set roles=local
    info:edited.info key:string value:hint[key,INT64_MAX]
function MPI_Info_delete roles=local
    info:edited.info key:string
function MPI_Info_get roles=query
    info key:string valuelen:int
    value:filled.hint[key,valuelen] when=*flag
    flag:out.bool
function MPI_Info_get_string roles=query
    info key:string buflen:inout.int
    value:filled.hint[key,buflen_before] when=*flag
    flag:out.bool
function MPI_Info_get_valuelen roles=query
    info key:string
    valuelen:out.int when=*flag
    flag:out.bool
function MPI_Info_get_nkeys roles=query
    info nkeys:out.int
function MPI_Info_get_nthkey roles=query
    info n:int key:filled.string

# Error handlers

function MPI_Comm_create_errhandler roles=local
    comm_errhandler_fn:callback errhandler:new.errhandler
function MPI_Errhandler_create roles=local
    function:callback errhandler:new.errhandler
function MPI_Comm_set_errhandler MPI_Errhandler_set roles=local
    comm errhandler
function MPI_Comm_get_errhandler MPI_Errhandler_get roles=local
    comm errhandler:shared.errhandler
function MPI_Comm_call_errhandler roles=local
    comm errorcode:error

function MPI_Win_create_errhandler roles=local
    win_errhandler_fn:callback errhandler:new.errhandler
function MPI_Win_set_errhandler roles=local
    win errhandler
function MPI_Win_get_errhandler roles=local
    win errhandler:shared.errhandler
function MPI_Win_call_errhandler roles=local
    win errorcode:error

function MPI_File_create_errhandler roles=local
    file_errhandler_fn:callback errhandler:new.errhandler
function MPI_File_set_errhandler roles=local
    file errhandler
function MPI_File_get_errhandler roles=local
    file errhandler:shared.errhandler
function MPI_File_call_errhandler roles=local
    fh:file errorcode:error

function MPI_Session_create_errhandler roles=local
    session_errhandler_fn:callback errhandler:new.errhandler
function MPI_Session_set_errhandler roles=local
    session errhandler
function MPI_Session_get_errhandler roles=local
    session errhandler:shared.errhandler
function MPI_Session_call_errhandler roles=local
    session errorcode:error

# MPICH 5's Fortran bindings make their handlers with these.
function MPIX_Comm_create_errhandler_x MPIX_Win_create_errhandler_x MPIX_File_create_errhandler_x \
        MPIX_Session_create_errhandler_x roles=local
    errhandler_fn:callback destructor_fn:callback extra_state:pointer errhandler:new.errhandler

function MPI_Errhandler_free roles=local
    errhandler:freed.errhandler

# Error codes

function MPI_Error_class roles=query
    errorcode:error errorclass:out.error
function MPI_Error_string roles=query
    errorcode:error string:filled.string resultlen:out.int
function MPI_Add_error_class roles=local
    errorclass:out.int
function MPI_Add_error_code roles=local
    errorclass:error errorcode:out.int
function MPI_Add_error_string roles=local
    errorcode:error string
function MPI_Remove_error_class roles=local
    errorclass:error
function MPI_Remove_error_code MPI_Remove_error_string roles=local
    errorcode:error
