# A pickled object is sent, and nobody receives it.
# @expect error unmatched-message 0 1
# @says with tag 5 to rank 0
import sys

from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 1:
    world.send({"done": True}, 0, tag=5)  # @site?
elif "correct" in sys.argv:
    world.recv(source=1, tag=5)
world.allreduce(world.rank)
