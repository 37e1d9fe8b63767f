"""Rank 1 goes to the place that the argument names, and rank 0 waits for it."""

import sys
import threading
import time

from mpi4py import MPI


def compute():
    while sum(range(10**7)):  # computes
        pass


def sleep():
    time.sleep(1000)  # sleeps


def join():
    thread = threading.Thread(target=compute)
    thread.start()
    thread.join()


if MPI.COMM_WORLD.rank == 1:
    globals()[sys.argv[1]]()
MPI.COMM_WORLD.Barrier()
