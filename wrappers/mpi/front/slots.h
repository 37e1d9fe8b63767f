/* The trampolines of trampolines.S and their slots. Slot 2n is MPI_X, and 2n + 1 PMPI_X. */
#pragma once

#include "mpi/backend.h"

enum {
#define FTR_MPI_FUNCTION(name) FTR_FRONT_##name,
#include "mpi/functions.inc"
#undef FTR_MPI_FUNCTION
    FTR_FRONT_FUNCTIONS
};

enum {
    FTR_FRONT_SLOTS = FTR_FRONT_FUNCTIONS * FTR_MPI_ENTRY_POINTS
};

const char *ftr_slot_name(int slot);

/* Where a call must go whose slot, one of `slots`, is not filled yet. */
ftr_any_function ftr_front_resolve(_Atomic ftr_any_function *slot, const void *caller,
                                   _Atomic ftr_any_function *slots);
