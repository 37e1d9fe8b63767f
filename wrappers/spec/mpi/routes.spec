# Calls that go through a function of wrappers/mpi/errhandler*.c, traced or not.
