"""Two ranks pass one number back and forth, as often as the argument says."""

import sys
import time
from array import array

from mpi4py import MPI


def play(world, turns):
    ball = array("d", [0])
    if world.rank == 0:
        for _ in range(turns):
            world.Send(ball, 1)
            world.Recv(ball, 1)
    else:
        for _ in range(turns):
            world.Recv(ball, 0)
            world.Send(ball, 0)


def main(turns):
    play(MPI.COMM_WORLD, 100)
    start = time.perf_counter()
    play(MPI.COMM_WORLD, turns)
    sys.stdout.write(f"ns {(time.perf_counter() - start) * 1e9 / turns}\n")


main(int(sys.argv[1]))
