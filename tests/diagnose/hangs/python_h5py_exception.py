# An exception leaves a `with` block on rank 1, which closes the file alone and so never prints it.
# @hangs
# @expect error deadlock 0 1
# @says likely cause: rank 1 raised KeyError: 'mesh' at python_h5py_exception.py:
import sys

import h5py
from mpi4py import MPI

world = MPI.COMM_WORLD
fields = {"mesh": 1} if world.rank == 0 or "correct" in sys.argv else {}
with h5py.File("mesh.h5", "w", driver="mpio", comm=world):  # @site
    size = fields["mesh"]  # @site
    world.allreduce(size)  # @site
