! Rank 1 goes to the place that the argument names, and rank 0 waits for it.
program places
  use mpi
  use omp_lib
  implicit none
  integer :: rank, ierror
  character(16) :: place
  logical, volatile :: forever = .true.
  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  call get_command_argument(1, place)
  if (rank == 1 .and. place == 'sleep') call sleep(1000) ! sleeps
  if (rank == 1) then
    !$omp parallel num_threads(2)
    if (place == 'compute' .or. omp_get_thread_num() == 1) call compute()
    !$omp end parallel
  end if
  call MPI_Barrier(MPI_COMM_WORLD, ierror)
  call MPI_Finalize(ierror)
contains
  subroutine compute()
    do while (forever); end do ! computes
  end subroutine
end program
