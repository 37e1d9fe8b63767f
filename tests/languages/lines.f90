! On 1 rank: calls for which gfortran's line table gives the procedure's first or last line.
subroutine meet(first, &
                second)
  use mpi
  implicit none
  integer :: first, second, e
  call MPI_Barrier(first, e)
  ! call MPI_Barrier is not called here
  if (first /= second) CALL MPI_Barrier(second, e)
end subroutine meet

program lines
  use mpi
  implicit none
  interface
    subroutine meet(first, other)
      integer :: first, other
    end subroutine
  end interface
  integer :: e, world, copy
  call MPI_Init(e)
  world = MPI_COMM_WORLD
  call MPI_Comm_dup(world, copy, e)
  call meet(world, copy)
  call release()
  call MPI_Finalize(e)
contains
  subroutine release()
    call MPI_Comm_free(copy, e)
  end subroutine
end program
