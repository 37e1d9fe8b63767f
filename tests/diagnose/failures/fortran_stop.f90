! One rank stops with an error code.
! @expect error early-exit 1
! @says exited with status 3
program stops
  use mpi
  implicit none
  integer :: rank, error

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Barrier(MPI_COMM_WORLD, error) ! @site
  if (rank == 1 .and. command_argument_count() == 0) stop 3 ! @site
  call MPI_Barrier(MPI_COMM_WORLD, error)
  call MPI_Finalize(error)
end program
