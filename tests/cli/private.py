"""Fails on rank 1 with an exception that names a file, its host and its argument."""

import os
import socket
import sys

from mpi4py import MPI


def load(name):
    places = " ".join(f"{os.getcwd()}/part{i}/{name}.npy" for i in range(12))
    raise OSError(f"no {name} on {socket.gethostname()} for {os.environ['USER']} in {places}")


MPI.COMM_WORLD.Barrier()
if MPI.COMM_WORLD.rank == 1:
    load(sys.argv[1])
MPI.COMM_WORLD.Barrier()
