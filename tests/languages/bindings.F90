! On 2 ranks, through mpif.h, or the module that -DMODULE names. Each MPI call has a line of its own
! and runs once, in this order, so the source says what the trace must hold.
#ifdef F08
#define HANDLE(kind) type(kind)
#define STATUS(name) type(MPI_Status) :: name
#else
#define HANDLE(kind) integer
#define STATUS(name) integer :: name(MPI_STATUS_SIZE)
#endif
program bindings
#ifdef MODULE
  use MODULE
  implicit none
#else
  implicit none
  include 'mpif.h'
#endif
  integer :: e, me, other, level, which, count, sums(3), all(3), got, row(8)
  integer(MPI_ADDRESS_KIND) :: place(1)
  logical :: periods(1)
  double precision :: seconds
  STATUS(status)
  HANDLE(MPI_Comm) :: ring, graph
  HANDLE(MPI_Datatype) :: absolute
  HANDLE(MPI_Request) :: requests(2)
  HANDLE(MPI_Info) :: info
  HANDLE(MPI_File) :: file

  call MPI_Init_thread(MPI_THREAD_FUNNELED, level, e)
  call MPI_Comm_rank(MPI_COMM_WORLD, me, e)
  seconds = MPI_Wtime()
  other = 1 - me

  sums = [1, 2, 3] * (me + 1)
  call MPI_Allreduce(MPI_IN_PLACE, sums, 3, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, e)
  if (any(sums /= [3, 6, 9])) error stop 'in place'
  call MPI_Gatherv(sums, me + 1, MPI_INTEGER, all, [1, 2], [0, 1], MPI_INTEGER, 0, MPI_COMM_WORLD, e)
  if (me == 0 .and. any(all /= [3, 3, 6])) error stop 'gather'
  call MPI_Sendrecv(me, 1, MPI_INTEGER, other, 4, got, 1, MPI_INTEGER, MPI_ANY_SOURCE, 4, MPI_COMM_WORLD, MPI_STATUS_IGNORE, e)
  if (got /= other) error stop 'exchange'

  call MPI_Irecv(all, 3, MPI_INTEGER, other, 5, MPI_COMM_WORLD, requests(1), e)
  call MPI_Isend(sums, 2, MPI_INTEGER, other, 5, MPI_COMM_WORLD, requests(2), e)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, e)
  call MPI_Irecv(all, 3, MPI_INTEGER, other, 6, MPI_COMM_WORLD, requests(2), e)
  call MPI_Send(sums, 3, MPI_INTEGER, other, 6, MPI_COMM_WORLD, e)
  call MPI_Waitany(2, requests, which, status, e)
  call MPI_Get_count(status, MPI_INTEGER, count, e)
  if (count /= 3) error stop 'status'

  call MPI_Get_address(got, place(1), e)
  call MPI_Type_create_hindexed(1, [1], place, MPI_INTEGER, absolute, e)
  call MPI_Type_commit(absolute, e)
  call MPI_Bcast(MPI_BOTTOM, 1, absolute, 0, MPI_COMM_WORLD, e)
  call MPI_Type_free(absolute, e)

  ! MPICH's mpi_f08 makes a datatype of its own for a section.
  row = me
  call MPI_Bcast(row(1:8:2), 4, MPI_INTEGER, 1, MPI_COMM_WORLD, e)
  if (row(7) /= 1 .or. row(8) /= me) error stop 'section'

  periods = .true.
  call MPI_Cart_create(MPI_COMM_WORLD, 1, [2], periods, .false., ring, e)
  call MPI_Comm_set_name(ring, 'the ring  ', e)
  call MPI_Cart_rank(ring, [1], got, e)
  call MPI_Dist_graph_create_adjacent(ring, 1, [other], MPI_UNWEIGHTED, 1, [other], MPI_UNWEIGHTED, MPI_INFO_NULL, .false., graph, e)
  call MPI_Comm_free(graph, e)

  call MPI_Info_create(info, e)
  call MPI_Info_set(info, 'access_style', 'write_once', e)
  call MPI_File_open(ring, 'data.bin', MPI_MODE_CREATE + MPI_MODE_WRONLY, info, file, e)
  call MPI_File_write_at_all(file, 12_MPI_OFFSET_KIND * me, sums, 3, MPI_INTEGER, MPI_STATUS_IGNORE, e)
  call MPI_File_close(file, e)
  call MPI_Info_free(info, e)

  call MPI_Comm_set_errhandler(ring, MPI_ERRORS_RETURN, e)
  call MPI_Ssend(sums, 1, MPI_INTEGER, 9, 0, ring, e)
  if (e == MPI_SUCCESS) error stop 'error code'
  call MPI_Comm_free(ring, e)
  call MPI_Finalize(e)
  print '(a)', 'ok'
end program
