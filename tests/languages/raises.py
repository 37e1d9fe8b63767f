"""On 1 rank, with no mpi4py: loads the MPI library of the first argument, and fails as the second
says."""

import ctypes
import sys
import threading

ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
mpi = ctypes.CDLL(None)
way = sys.argv[2]


class Loud(Exception):
    def __str__(self):
        print("__str__ ran")
        return "its own text"


def load(key):
    return {}[key]  # raises


def hook(*arguments):
    print("the program's hook ran", flush=True)


def leave():
    sys.exit(3)  # leaves


def in_thread(function, *arguments):
    thread = threading.Thread(target=function, args=arguments, name="worker")
    thread.start()
    thread.join()


mpi.MPI_Init(None, None)
mpi.MPI_Finalize()
print(sys.excepthook is sys.__excepthook__, threading.excepthook, sys.exit, flush=True)
if way == "threads":
    in_thread(load, "first")
    in_thread(leave)
    threading.excepthook = sys.excepthook = hook
    in_thread(load, ("second", 2))
    load("mesh")
if way == "loud":
    raise Loud("s3://me:hunter2@host \033[31m\n", 2, "é" * 5000)
if way == "interrupt":
    raise KeyboardInterrupt
if way == "exit":
    try:
        sys.exit(4)
    except SystemExit:
        pass
    try:
        leave()
    finally:
        pass
if way == "crash":
    ctypes.string_at(8)  # crashes
