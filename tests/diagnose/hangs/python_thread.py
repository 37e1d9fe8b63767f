# The thread that should send dies of an exception, and its rank goes on without it.
# @full
# @hangs
# @expect error exception 1
# @also error deadlock
# @says likely cause: a thread of rank 1 raised ZeroDivisionError: division by zero at python_thread
import sys
import threading

from mpi4py import MPI

world = MPI.COMM_WORLD


def report(count):
    world.send(1 / count, dest=0)  # @site


if world.rank == 0:
    world.recv(source=1)
else:
    thread = threading.Thread(target=report, args=[len(sys.argv) - 1])
    thread.start()
    thread.join()
world.Barrier()
