# An exception ends the script on rank 1, which then waits in MPI_Finalize.
# @hangs
# @expect error deadlock 0 1
# @says rank 1 went on to finalize without calling MPI_Barrier
# @says after an uncaught exception
import sys

from mpi4py import MPI

if MPI.COMM_WORLD.rank == 1 and "correct" not in sys.argv:
    raise KeyError("rate")
MPI.COMM_WORLD.Barrier()
