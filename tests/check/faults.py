"""Python's objects, arrays and pickles come and go around pending operations."""

import array
import sys

from mpi4py import MPI

world = MPI.COMM_WORLD
other = 1 - world.rank
for size in (1, 1000):
    request = world.isend(list(range(size)), other)
    assert len(world.recv(source=other)) == size
    request.wait()

into = array.array("d", [0] * 100)
request = world.Irecv(into, other)
world.Send(array.array("d", [1] * 100), other)
if sys.argv[1:] != ["correct"] and world.rank == 0:
    early = into[0]
request.Wait()
assert sum(into) == 100
