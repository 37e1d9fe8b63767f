# Both ranks receive an object before they send one.
# @hangs
# @expect error deadlock 0 1
# @says for tag 6 from rank 1
import sys

from mpi4py import MPI

world = MPI.COMM_WORLD
other = 1 - world.rank
sends_first = "correct" in sys.argv and world.rank == 0
if sends_first:
    world.send("hello", other, tag=6)
world.recv(source=other, tag=6)  # @site?
if not sends_first:
    world.send("hello", other, tag=6)
