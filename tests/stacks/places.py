"""Rank 1 goes to the place that the argument names, and rank 0 waits for it."""

import sys
import threading
import time

from mpi4py import MPI


def compute():
    while True: sum(range(1000))  # computes


def sleep():
    time.sleep(1000)  # sleeps


def join():
    thread = threading.Thread(target=compute)
    thread.start()
    thread.join()


if MPI.COMM_WORLD.rank == 1:
    globals()[sys.argv[1]]()
MPI.COMM_WORLD.Barrier()
