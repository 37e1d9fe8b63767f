! fortran_send COUNT: the send loop of calls.c.
program fortran_send
  use mpi
  implicit none
  integer :: data(16) = 0, error
  integer(8) :: turn, turns, start, finish, rate
  character(32) :: argument

  call get_command_argument(1, argument)
  read (argument, *) turns
  call MPI_Init(error)
  call MPI_Barrier(MPI_COMM_WORLD, error)
  call system_clock(start, rate)
  do turn = 0, turns - 1
    call MPI_Send(data, 1 + int(mod(turn * 7, 16_8)), MPI_INTEGER, MPI_PROC_NULL, &
                  int(mod(turn * 37, 1021_8)), MPI_COMM_WORLD, error)
  end do
  call system_clock(finish)
  print '(a, f14.4)', 'ns ', 1d9 * (finish - start) / rate / turns
  call MPI_Finalize(error)
end program
