# Only rank 0 flushes the file, which in parallel HDF5 is collective.
# @hangs
# @expect error deadlock 0 1
# @says in h5py's File.close, called from save at python_h5py_skipped.py:
import sys

import h5py
from mpi4py import MPI


def save(world):
    file = h5py.File("mesh.h5", "w", driver="mpio", comm=world)
    if world.rank == 0 or "correct" in sys.argv:
        file.flush()  # @site
    file.close()  # @site


save(MPI.COMM_WORLD)
MPI.COMM_WORLD.Barrier()  # @site?
