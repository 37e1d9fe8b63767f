program faults
  use mpi
  implicit none
  integer :: rank, request, error
  logical :: faulty
  double precision, allocatable, asynchronous :: u(:)
  double precision :: edge(1)
  double precision, volatile :: sink

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  faulty = rank == 0 .and. command_argument_count() == 0
  allocate(u(merge(100, 101, faulty))) ! @call count
  u = 1
  edge = 2

  call MPI_Irecv(u, 1, MPI_DOUBLE_PRECISION, 1 - rank, 0, MPI_COMM_WORLD, request, error) ! @call halo
  call MPI_Send(edge, 1, MPI_DOUBLE_PRECISION, 1 - rank, 0, MPI_COMM_WORLD, error)
  u(3:) = 2 * u(3:) + u(2)
  if (faulty) sink = u(1) ! @error halo: read a buffer
  call MPI_Wait(request, MPI_STATUS_IGNORE, error)

  call MPI_Bcast(u, 101, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, error) ! @error count: 8 bytes past
  deallocate(u)
  call MPI_Finalize(error)
end program
