# mpi4py turns an error into an exception, which follows from the fault and is not the fault.
# @full
# @hangs
# @expect error truncation 0 1
# @also error exception
# @says rank 1 raised mpi4py.MPI.Exception: MPI_ERR_TRUNCATE
import sys
from array import array

from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    world.Send(array("d", [0] * 8), 1)  # @site
else:
    world.Recv(array("d", [0] * (8 if "correct" in sys.argv else 4)), 0)  # @site
world.Barrier()
