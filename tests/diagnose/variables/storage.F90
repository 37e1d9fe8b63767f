! As variables.c, for the storage of Fortran. BINDING is 77, 90 or 8.
#define SHOW(buffer, count, type) call MPI_Bcast(buffer, count, type, 0, self, e)
#define OR(wrong, right) merge(wrong, right, faulty)
module shared
#if BINDING == 8
    use mpi_f08
#elif BINDING == 90
    use mpi
#endif
    implicit none
#if BINDING == 77
    include 'mpif.h'
#endif
#if BINDING == 8
    type(MPI_Comm) :: self
    type(MPI_Request) :: request
#else
    integer :: self, request
#endif
    logical :: faulty
    integer :: e
    double precision :: grid(0:3, 4)
    type cell
        integer :: id
        real :: weights(3)
        real, allocatable :: more(:)
    end type
end module

subroutine locals()
    use shared
    implicit none
    real :: x(8)
    integer, save :: kept(4)
    complex(kind(0d0)) :: waves(2)
    logical :: flags(2)
    character(len=12) :: title
    type(cell) :: one
    real, allocatable :: heap(:)
    allocate(heap(100))
    ! error buffer-type: `x` is real(kind=4) array(8)
    SHOW(x, 2, OR(MPI_REAL8, MPI_REAL))
    ! error buffer-bounds: 4 bytes past the end of `x`
    SHOW(x(5), OR(5, 4), MPI_REAL)
    ! error buffer-bounds: `kept`
    SHOW(kept, OR(5, 4), MPI_INTEGER)
    ! error buffer-type: array(4,4)
    SHOW(grid, 16, OR(MPI_REAL, MPI_REAL8))
    ! error buffer-type: `waves`
    SHOW(waves, 2, OR(MPI_COMPLEX, MPI_REAL8))
    ! error buffer-type: `one%weights`
    SHOW(one%weights, 3, OR(MPI_INTEGER, MPI_REAL))
    ! error buffer-bounds: `title`
    SHOW(title, OR(13, 12), MPI_CHARACTER)
    SHOW(waves, 2, MPI_DOUBLE_COMPLEX)
    SHOW(flags, 2, MPI_LOGICAL)
    SHOW(heap, 100, MPI_REAL)
    SHOW(grid(1, :), 4, MPI_DOUBLE_PRECISION)
end subroutine

subroutine indices(work)
    use shared
    implicit none
    integer :: work(*)
    SHOW(work, 4, MPI_INTEGER)
end subroutine

subroutine old_habits()
    use shared
    implicit none
    integer :: steps, sizes(3), whole(4)
    real :: rate, both(4), tail(4)
    double precision :: pool(50)
    common /setup/ steps, sizes, rate
    equivalence (whole, both), (both(3), tail)
    external indices
    SHOW(steps, 4, MPI_INTEGER)
    ! error buffer-type: `rate`
    SHOW(rate, 1, OR(MPI_INTEGER, MPI_REAL))
    ! error buffer-bounds: the storage that holds `sizes`
    SHOW(sizes, OR(17, 16), MPI_BYTE)
    SHOW(whole, 4, MPI_INTEGER)
    SHOW(both, 6, MPI_REAL)
    call indices(pool(11))
end subroutine

subroutine post()
    use shared
    implicit none
    integer :: message(4)
    message = 0
    ! error buffer-bounds: of post
    call MPI_Isend(message, 4, MPI_INTEGER, 0, 0, self, request, e)
    if (.not. faulty) call finish()
    e = 0 ! or the last call would end this subroutine first
end subroutine

subroutine finish()
    use shared
    implicit none
    integer, save :: got(4)
    call MPI_Recv(got, 4, MPI_INTEGER, 0, 0, self, MPI_STATUS_IGNORE, e)
    call MPI_Wait(request, MPI_STATUS_IGNORE, e)
end subroutine

program storage
    use shared
    implicit none
    call MPI_Init(e)
    faulty = command_argument_count() == 0
    self = MPI_COMM_SELF
    call locals()
    call old_habits()
    call post()
    if (faulty) call finish()
    call MPI_Finalize(e)
end program
