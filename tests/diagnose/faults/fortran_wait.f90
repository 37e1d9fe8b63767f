! The count of MPI_Waitall leaves out the send.
! @expect error leak 0 1
! @says never completed the request of MPI_Isend
program fortran_wait
    use mpi
    implicit none
    integer :: rank, error
    logical :: faulty
    integer :: got, requests(2)

    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    faulty = command_argument_count() == 0
    call MPI_Irecv(got, 1, MPI_INTEGER, 1 - rank, 0, MPI_COMM_WORLD, requests(1), error)
    call MPI_Isend(rank, 1, MPI_INTEGER, 1 - rank, 0, MPI_COMM_WORLD, requests(2), error) ! @site
    call MPI_Waitall(merge(1, 2, faulty), requests, MPI_STATUSES_IGNORE, error)

    call MPI_Finalize(error)
end program
