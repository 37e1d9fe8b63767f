# An exception ends the script on rank 1, which then waits in MPI_Finalize.
# @hangs
# @expect error exception 1
# @also error deadlock
# @says rank 1 waits in MPI_Finalize at Python's exit
# @says likely cause: rank 1 raised KeyError: 'rate' at python_exception.py:
import sys

from mpi4py import MPI

if MPI.COMM_WORLD.rank == 1 and "correct" not in sys.argv:
    raise KeyError("rate")  # @site
MPI.COMM_WORLD.Barrier()  # @site?
