# Datatypes and packing.

parameters derived
    oldtype:datatype@old_type newtype:new.datatype
    success "ftr_mpi_datatype_repeat(newtype_record, oldtype_record)"
parameters struct
    array_of_types:datatype[count]@old_type newtype:new.datatype
    success "ftr_mpi_datatype_join(thread, newtype_record, \
FTR_MPI_INTS(array_of_blocklengths, count), array_of_types)"

function MPI_Type_contiguous roles=local
    count@block_length +derived
function MPI_Type_vector roles=local
    count@block_count blocklength:count@block_length stride:count@stride +derived
function MPI_Type_create_hvector roles=local
    count@block_count blocklength:count@block_length stride:extent@byte_stride +derived
function MPI_Type_indexed roles=local
    count@block_count array_of_blocklengths:count[count]@block_length
    array_of_displacements:count[count]@displs +derived
function MPI_Type_create_hindexed roles=local
    count@block_count array_of_blocklengths:count[count]@block_length
    array_of_displacements:extent[count]@byte_displs +derived
function MPI_Type_create_indexed_block roles=local
    count@block_count blocklength:count@block_length
    array_of_displacements:count[count]@displs +derived
function MPI_Type_create_hindexed_block roles=local
    count@block_count blocklength:count@block_length
    array_of_displacements:extent[count]@byte_displs +derived
function MPI_Type_create_struct roles=local
    count@block_count array_of_blocklengths:count[count]@block_length
    array_of_displacements:extent[count]@byte_displs +struct
function MPI_Type_create_subarray roles=local
    ndims:int array_of_sizes:count[ndims]@sizes array_of_subsizes:count[ndims]@subsizes
    array_of_starts:count[ndims]@starts order@order +derived
function MPI_Type_create_darray roles=local
    size:int rank ndims:int array_of_gsizes:count[ndims] array_of_distribs:distribution[ndims]
    array_of_dargs:darg[ndims] array_of_psizes:int[ndims] order +derived
function MPI_Type_create_resized roles=local
    oldtype:datatype@old_type lb:extent extent newtype:new.datatype
    success "ftr_mpi_datatype_repeat(newtype_record, oldtype_record)"
function MPI_Type_dup roles=local
    +derived
function MPI_Type_commit roles="local commit"
    datatype:ref.datatype@type
function MPI_Type_free roles=local
    datatype:freed.datatype

function MPI_Type_create_f90_real MPI_Type_create_f90_complex roles=local
    p:maybe_int r:maybe_int newtype:lent.datatype
function MPI_Type_create_f90_integer roles=local
    r:int newtype:lent.datatype
function MPI_Type_match_size roles=query
    typeclass size:int datatype:lent.datatype
function MPI_Type_get_value_index roles=query
    value_type:datatype index_type:datatype pair_type:lent.datatype

function MPI_Type_size roles=query
    datatype size:out.maybe_count
function MPI_Type_size_x roles=query
    datatype size:out.maybe_bigcount
function MPI_Type_get_extent roles=query
    datatype lb:out.extent extent:out.extent
function MPI_Type_get_extent_x roles=query
    datatype lb:out.bigcount extent:out.bigcount
function MPI_Type_get_true_extent roles=query
    datatype true_lb:out.extent true_extent:out.extent
function MPI_Type_get_true_extent_x roles=query
    datatype true_lb:out.bigcount true_extent:out.bigcount
function MPI_Type_set_name roles=local
    datatype type_name:string
    success "ftr_mpi_label(thread, &datatype_record->handle, type_name)"
function MPI_Type_get_name roles=query
    datatype type_name:filled.string resultlen:out.int

term envelope "ftr_mpi_envelope(datatype)"

function MPI_Type_get_envelope roles=query
    datatype num_integers:out.count num_addresses:out.count
    num_large_counts:out.count only=large
    num_datatypes:out.count combiner:out.combiner
function MPI_Type_get_contents roles=local
    datatype max_integers:count max_addresses:count
    max_large_counts:count only=large
    max_datatypes:count array_of_integers:out.int[MIN(max_integers,envelope.integers)]
    array_of_addresses:out.aint[MIN(max_addresses,envelope.addresses)]
    array_of_large_counts:out.bigcount[MIN(max_large_counts,envelope.large_counts)] only=large
    array_of_datatypes:shared.datatype[MIN(max_datatypes,envelope.datatypes)]

function MPI_Get_address roles=query
    location:pointer address:out.location
function MPI_Aint_add roles=query returns=location
    base:location disp:aint
function MPI_Aint_diff roles=query returns=aint
    addr1:location addr2:location

function MPI_Pack roles=local
    inbuf:buffer incount:count datatype outbuf:buffer outsize:count position:inout.count comm
function MPI_Unpack roles=local
    inbuf:buffer insize:count position:inout.count outbuf:buffer outcount:count datatype comm
function MPI_Pack_size roles=query
    incount:count datatype comm size:out.maybe_count
function MPI_Pack_external roles=local
    datarep:string inbuf:buffer incount:count datatype outbuf:buffer outsize:extent
    position:inout.extent
function MPI_Unpack_external roles=local
    datarep:string inbuf:buffer insize:extent position:inout.extent outbuf:buffer outcount:count
    datatype
function MPI_Pack_external_size roles=query
    datarep:string incount:count datatype size:out.extent

# Removed from the standard, but libraries still export them.

function MPI_Address roles=query
    location:pointer address:out.location
function MPI_Type_hvector roles=local
    count:int@block_count blocklength:int@block_length stride:aint@byte_stride +derived
function MPI_Type_hindexed roles=local
    count:int@block_count array_of_blocklengths:int[count]@block_length
    array_of_displacements:aint[count]@byte_displs +derived
function MPI_Type_struct roles=local
    count:int@block_count array_of_blocklengths:int[count]@block_length
    array_of_displacements:aint[count]@byte_displs +struct
function MPI_Type_extent roles=query
    datatype extent:out.aint
function MPI_Type_lb MPI_Type_ub roles=query
    datatype displacement:out.aint
