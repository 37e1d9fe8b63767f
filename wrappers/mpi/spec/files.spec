# Parallel I/O.

function MPI_File_open roles="io collective"
    comm filename:string amode info fh:new.file
    success "ftr_mpi_file_named(fh_record, filename)"
function MPI_File_close roles="io collective"
    fh:freed.file
function MPI_File_delete roles="io local"
    filename:string info
function MPI_File_set_size MPI_File_preallocate roles="io collective"
    fh:file size:offset
function MPI_File_get_size roles="io query"
    fh:file size:out.offset
function MPI_File_get_group roles="io local"
    fh:file group:shared.group
function MPI_File_get_amode roles="io query"
    fh:file amode:out.amode
function MPI_File_set_info roles="io collective"
    fh:file info
function MPI_File_get_info roles="io local"
    fh:file info_used:new.info
function MPI_File_set_view roles="io collective"
    fh:file disp:offset etype:datatype filetype:datatype datarep:string info
function MPI_File_get_view roles="io local"
    fh:file disp:out.offset etype:shared.datatype filetype:shared.datatype datarep:filled.string
function MPI_File_set_atomicity roles="io collective"
    fh:file flag:bool
function MPI_File_get_atomicity roles="io query"
    fh:file flag:out.bool
function MPI_File_sync roles="io collective"
    fh:file
function MPI_File_get_type_extent roles="io query"
    fh:file datatype extent:out.extent
function MPI_Register_datarep roles=local
    datarep:string read_conversion_fn:counting_callback write_conversion_fn:counting_callback
    dtype_file_extent_fn:callback extra_state:pointer

function MPI_File_seek roles="io local"
    fh:file offset whence
function MPI_File_seek_shared roles="io collective"
    fh:file offset whence
function MPI_File_get_position MPI_File_get_position_shared roles="io query"
    fh:file offset:out.offset
function MPI_File_get_byte_offset roles="io query"
    fh:file offset disp:out.offset

# Reading

function MPI_File_read roles="io read" nonblocking=MPI_File_iread
    fh:file +incoming status:filled.status
function MPI_File_read_shared roles="io read" nonblocking=MPI_File_iread_shared
    fh:file +incoming status:filled.status
function MPI_File_read_at roles="io read" nonblocking=MPI_File_iread_at
    fh:file offset@offset +incoming status:filled.status
function MPI_File_read_all roles="io read collective" nonblocking=MPI_File_iread_all
    fh:file +incoming status:filled.status
function MPI_File_read_at_all roles="io read collective" nonblocking=MPI_File_iread_at_all
    fh:file offset@offset +incoming status:filled.status
function MPI_File_read_ordered roles="io read collective"
    fh:file +incoming status:filled.status
function MPI_File_read_all_begin MPI_File_read_ordered_begin roles="io read collective split_begin"
    fh:file +incoming
function MPI_File_read_at_all_begin roles="io read collective split_begin"
    fh:file offset@offset +incoming
function MPI_File_read_all_end MPI_File_read_at_all_end MPI_File_read_ordered_end \
        roles="io read collective split_end"
    fh:file buf:buffer status:filled.status

# Writing

function MPI_File_write roles="io write" nonblocking=MPI_File_iwrite
    fh:file +outgoing status:filled.status
function MPI_File_write_shared roles="io write" nonblocking=MPI_File_iwrite_shared
    fh:file +outgoing status:filled.status
function MPI_File_write_at roles="io write" nonblocking=MPI_File_iwrite_at
    fh:file offset@offset +outgoing status:filled.status
function MPI_File_write_all roles="io write collective" nonblocking=MPI_File_iwrite_all
    fh:file +outgoing status:filled.status
function MPI_File_write_at_all roles="io write collective" nonblocking=MPI_File_iwrite_at_all
    fh:file offset@offset +outgoing status:filled.status
function MPI_File_write_ordered roles="io write collective"
    fh:file +outgoing status:filled.status
function MPI_File_write_all_begin MPI_File_write_ordered_begin \
        roles="io write collective split_begin"
    fh:file +outgoing
function MPI_File_write_at_all_begin roles="io write collective split_begin"
    fh:file offset@offset +outgoing
function MPI_File_write_all_end MPI_File_write_at_all_end MPI_File_write_ordered_end \
        roles="io write collective split_end"
    fh:file buf:buffer status:filled.status
