! Single precision is received as double.
! @expect error type-mismatch 0 1
! @says sent as MPI_REAL but received as MPI_DOUBLE_PRECISION
program fortran_kinds
    use mpi
    implicit none
    integer :: rank, error
    logical :: faulty
    integer :: datatype
    real :: values(4) = 0

    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    faulty = command_argument_count() == 0
    if (rank == 0) then
        call MPI_Send(values, 2, MPI_REAL, 1, 0, MPI_COMM_WORLD, error) ! @site
    else
        datatype = merge(MPI_DOUBLE_PRECISION, MPI_REAL, faulty)
        call MPI_Recv(values, 2, datatype, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error) ! @site
    end if

    call MPI_Finalize(error)
end program
