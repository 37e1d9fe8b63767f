# After an exception, a library's clean-up makes a collective call that meets the other rank's work.
# @full
# @hangs
# @expect error exception 1
# @also error collective-mismatch
import atexit
import sys
import time
from array import array

from mpi4py import MPI

world = MPI.COMM_WORLD
atexit.register(lambda: world.Allreduce(MPI.IN_PLACE, array("i", [0]), MPI.MAX))
if world.rank == 1 and "correct" not in sys.argv:
    time.sleep(0.2)
    raise ValueError("no mesh")  # @site
world.Allreduce(MPI.IN_PLACE, array("i", [0]), MPI.SUM)
