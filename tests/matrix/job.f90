! Rank 1 fails in the way that the argument names, while rank 0 waits for it.
program job
  use mpi
  implicit none
  character(16) :: way
  integer :: rank, ierror, value = 0, total
  integer, pointer, volatile :: nowhere => null()
  call get_command_argument(1, way)
  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  call MPI_Allreduce(value, total, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierror) ! meets
  if (rank == 1) then
    select case (way)
    case ("crash")
      nowhere = 1 ! crashes
    case ("abort")
      call MPI_Abort(MPI_COMM_WORLD, 7, ierror) ! aborts
    case ("error")
      call MPI_Send(value, 1, MPI_INTEGER, 99, 0, MPI_COMM_WORLD, ierror) ! errs
    case ("exit")
      stop 3 ! exits
    case ("hang")
      call MPI_Recv(value, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierror) ! hangs
    case ("sleep")
      call sleep(600) ! sleeps
    end select
  end if
  call MPI_Barrier(MPI_COMM_WORLD, ierror) ! waits
  call MPI_Finalize(ierror)
  if (rank == 1 .and. way == "status") stop 1 ! gives up
end program
