! The tags of a send and its receive differ.
! @hangs
! @expect error deadlock 0 1
! @says rank 1 sent tag 2 to rank 0
program wrong_tag
  use mpi_f08
  implicit none
  integer :: rank, value, tag

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  value = 0
  tag = merge(2, 1, command_argument_count() == 0)
  if (rank == 0) then
    call MPI_Recv(value, 1, MPI_INTEGER, 1, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE) ! @site
  else
    call MPI_Send(value, 1, MPI_INTEGER, 0, tag, MPI_COMM_WORLD) ! @site
  end if
  call MPI_Barrier(MPI_COMM_WORLD) ! @site
  call MPI_Finalize()
end program
