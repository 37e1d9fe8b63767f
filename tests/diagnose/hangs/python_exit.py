# Rank 1 leaves by sys.exit(), and Python then finalizes MPI.
# @full
# @hangs
# @expect error deadlock 0 1
# @says rank 1 went on to finalize without calling MPI_Barrier
import sys

from mpi4py import MPI

if MPI.COMM_WORLD.rank == 1 and "correct" not in sys.argv:
    sys.exit("no input")  # @site
MPI.COMM_WORLD.Barrier()  # @site
