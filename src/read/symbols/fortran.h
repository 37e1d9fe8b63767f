/* gfortran attributes many calls through an explicit interface, such as `call MPI_Wait(r, s, e)`
 * under `use mpi`, to the first or last line of the calling procedure. This finds their own line.
 */
#pragma once

#include "read/symbols/binary.h"

struct ftr_fortran_call {
    const struct ftr_module *module;
    Elf *code;
    Dwarf_Die *unit, *procedure;
    uint64_t return_address;
    const char *callee, *file;
    unsigned line; /* as the compiler gave it */
};

/* The line of the call statement. It stays the compiler's unless the source is no newer than the
 * binary and leaves no doubt. Not thread-safe. */
unsigned ftr_fortran_call_line(const struct ftr_fortran_call *call);
