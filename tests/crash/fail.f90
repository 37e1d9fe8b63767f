! Writes through a null pointer, under gfortran's own signal handler.
module grid
contains
    subroutine refine(cell)
        integer, pointer :: cell
        cell = 1
    end subroutine
end module

program fail
    use grid
    integer, pointer :: cell => null()
    integer :: error
    call MPI_Init(error)
    call refine(cell)
    call MPI_Finalize(error)
end program
