"""On 1 rank, with no mpi4py: calls the MPI library of the first argument through ctypes.

Python's own view of the stack at each MPI_Get_processor_name goes to frames.json.
"""

import asyncio
import ctypes
import functools
import json
import os
import sys
import threading

ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
mpi = ctypes.CDLL(None)
with_gil = ctypes.PyDLL(None)
size = ctypes.c_int()
stacks = []


def note():
    frame, stack = sys._getframe(1), []
    while frame:
        code = frame.f_code
        stack.append([getattr(code, "co_qualname", code.co_name), code.co_filename, frame.f_lineno])
        frame = frame.f_back
    stacks.append(stack)
    return ctypes.create_string_buffer(4096)


def call(library=mpi):
    library.MPI_Get_processor_name(note(), ctypes.byref(size))


class Mesh:
    def __getitem__(self, index):
        call()

    def __init__(self):
        call()


def generate():
    for _ in range(2):
        yield call()


async def inner():
    await asyncio.sleep(0)
    call()


async def outer():
    await inner()


def recurse(depth):
    return recurse(depth - 1) if depth else call()


def größe():
    call()


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
def compare(left, right):
    call()
    return 0


mpi.MPI_Init_thread(None, None, 3, ctypes.byref(size))
for _ in range(40):  # until the interpreter has specialised the code
    call()
    call(with_gil)
    Mesh()[0]
list(generate())
asyncio.run(outer())
recurse(12)
größe()
list(map(functools.partial(call), [mpi]))
ctypes.CDLL(None).qsort((ctypes.c_int * 2)(), 2, 4, compare)
thread = threading.Thread(target=call)
thread.start()
thread.join()
for number in range(20):  # each code object takes the place of the last
    exec(compile("\n" * (number % 7) + "call()", f"<text {number % 3}>", "exec"))
exec(compile("call()", os.fsdecode(b"/caf\xe9/\xe2\x82\xac\xf0\x9f\x90\x8d.py"), "exec"))
mpi.MPI_Finalize()

with open("frames.json", "w") as out:
    json.dump(stacks, out)
