# One rank aborts the job.
# @expect error abort 1
# @says with code 9
import sys

from mpi4py import MPI

world = MPI.COMM_WORLD
world.Barrier()
if world.rank == 1 and "correct" not in sys.argv:
    world.Abort(9)  # @site
world.Barrier()  # @site?
