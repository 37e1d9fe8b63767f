! All calls go through one helper, and both ranks ask it to receive first.
! @hangs @optimised
! @expect error deadlock 0 1
! @says rank 0 .* MPI_Recv at helper_module.f90:\d+, called from (halo::)?lead at helper_module.f90:26
! @says rank 1 .* MPI_Recv at helper_module.f90:\d+, called from (halo::)?follow at helper_module.f90:32
! @never main
module halo
  use mpi_f08
  implicit none
  integer :: transfers = 0
contains
  subroutine transfer(sends, peer)
    logical, intent(in) :: sends
    integer, intent(in) :: peer
    integer :: value
    value = 0
    if (sends) then
      call MPI_Send(value, 1, MPI_INTEGER, peer, 0, MPI_COMM_WORLD)
    else
      call MPI_Recv(value, 1, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE) ! @site
    end if
  end subroutine

  subroutine lead(faulty)
    logical, intent(in) :: faulty
    call transfer(.not. faulty, 1)
    call transfer(faulty, 1)
    transfers = transfers + 2
  end subroutine

  subroutine follow()
    call transfer(.false., 0)
    call transfer(.true., 0)
    transfers = transfers + 2
  end subroutine
end module

program helper
  use halo
  implicit none
  integer :: rank

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  if (rank == 0) then
    call lead(command_argument_count() == 0)
  else
    call follow()
  end if
  call MPI_Finalize()
end program
