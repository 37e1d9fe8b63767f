# An array is received into a shorter one, and the program catches the exception.
# @expect error truncation 0 1
# @says rank 0 sent 64 bytes \(8 MPI_DOUBLE\)
import contextlib
import sys
from array import array

from mpi4py import MPI

faulty = "correct" not in sys.argv
if MPI.COMM_WORLD.rank == 0:
    MPI.COMM_WORLD.Send(array("d", [0] * 8), 1)  # @site?
else:
    with contextlib.suppress(MPI.Exception):
        MPI.COMM_WORLD.Recv(array("d", [0] * (4 if faulty else 8)), 0)  # @site?
