! A call lacks its ierror. What the binding then finds in that place is chance, so this case puts a
! bad address there.
! @ranks 1
! @expect error crash 0
! @says just after MPI_Barrier had returned
! @says lacks an argument, most often ierror
program no_ierror
  implicit none
  include 'mpif.h'
  integer :: error
  integer(MPI_ADDRESS_KIND) :: last_argument = 8

  call MPI_Init(error)
  if (command_argument_count() > 0) last_argument = loc(error)
  call MPI_Barrier(MPI_COMM_WORLD, %val(last_argument)) ! @site
  call MPI_Finalize(error)
end program
