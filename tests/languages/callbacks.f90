! On 1 rank. Bindings make these objects through functions of their own, which no tool sees.
module callbacks
  use mpi
  implicit none
  integer :: errors = 0
contains
  subroutine add(in, inout, count, datatype)
    integer :: count, datatype, in(count), inout(count), bytes, e
    call MPI_Type_size(datatype, bytes, e)
    inout = inout + in
  end subroutine

  subroutine on_error(comm, code)
    integer :: comm, code, size, e
    call MPI_Comm_size(comm, size, e)
    errors = errors + 1
  end subroutine
end module

program main
  use callbacks
  implicit none
  integer :: e, op, handler, key, total(1)
  integer(MPI_ADDRESS_KIND) :: value
  logical :: found

  call MPI_Init(e)
  call MPI_Op_create(add, .true., op, e)
  total = 2
  call MPI_Reduce_local([40], total, 1, MPI_INTEGER, op, e)
  call MPI_Op_free(op, e)

  call MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, key, 0_MPI_ADDRESS_KIND, e)
  call MPI_Comm_set_attr(MPI_COMM_WORLD, key, 7_MPI_ADDRESS_KIND, e)
  call MPI_Comm_get_attr(MPI_COMM_WORLD, key, value, found, e)

  call MPI_Comm_create_errhandler(on_error, handler, e)
  call MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler, e)
  call MPI_Errhandler_free(handler, e)
  call MPI_Send(total, 1, MPI_INTEGER, 9, 0, MPI_COMM_WORLD, e)
  call MPI_Finalize(e)
  print '(i0, 1x, i0, 1x, i0)', total, value, errors
end program
