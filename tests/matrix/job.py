"""Rank 1 fails in the way that the argument names, while rank 0 waits for it."""

import ctypes
import os
import sys
import time
from array import array

from mpi4py import MPI

way = sys.argv[1]
world = MPI.COMM_WORLD
rank = world.Get_rank()
value = array("i", [0])
world.Allreduce(MPI.IN_PLACE, value)  # meets
if rank == 1:
    if way == "crash":
        ctypes.string_at(8)  # crashes
    if way == "abort":
        world.Abort(7)  # aborts
    if way == "error":
        world.Send(value, dest=99)  # errs
    if way == "exit":
        os._exit(3)  # exits
    if way == "hang":
        world.Recv(value, source=0)  # hangs
    if way == "sleep":
        time.sleep(600)  # sleeps
world.Barrier()
MPI.Finalize()
sys.exit(1 if rank == 1 and way == "status" else 0)  # gives up
