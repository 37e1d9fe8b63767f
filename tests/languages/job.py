"""On 2 ranks. Python loads MPI late and locally, and finalizes it at exit."""

import array
import sys

from mpi4py import MPI

world = MPI.COMM_WORLD
other = 1 - world.rank

# Probed through a weak symbol, so this is NotImplementedError where the library has no sessions.
try:
    MPI.Session.Init().Finalize()
    sessions = True
except (AttributeError, NotImplementedError, MPI.Exception):
    sessions = False

numbers = array.array("i", [world.rank + 1] * 3)
world.Allreduce(MPI.IN_PLACE, numbers)
request = world.Irecv(numbers, source=other, tag=5)
world.Send(array.array("i", [7]), dest=other, tag=5)
request.Wait()
try:
    world.Ssend(numbers, dest=9)
except MPI.Exception as error:
    refused = error.Get_error_class() == MPI.ERR_RANK

handler = world.Get_errhandler()
sys.stdout.write(f"{list(numbers)} {refused} {handler == MPI.ERRORS_RETURN} "
                 f"{world.allgather(world.rank)} {sessions}\n")
handler.Free()
