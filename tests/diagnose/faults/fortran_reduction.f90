! The ranks reduce in place with different operations.
! @expect error collective-mismatch 0 1
! @says rank 1: MPI_MAX
program fortran_reduction
    use mpi_f08
    implicit none
    integer :: rank, error
    logical :: faulty
    type(MPI_Op) :: op
    real :: step = 1

    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    faulty = command_argument_count() == 0
    op = MPI_MIN
    if (faulty .and. rank == 1) op = MPI_MAX
    call MPI_Allreduce(MPI_IN_PLACE, step, 1, MPI_REAL, op, MPI_COMM_WORLD) ! @site

    call MPI_Finalize(error)
end program
