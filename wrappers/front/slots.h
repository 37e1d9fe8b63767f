/* The trampolines of front/trampolines.S and their slots. Slot 2n is MPI_X, and 2n + 1 PMPI_X. */
#pragma once

#include "mpi/backend.h"
#include <stdbool.h>

enum {
#define FTR_MPI_FUNCTION(name) FTR_FRONT_##name,
#include "mpi/functions.inc"
#undef FTR_MPI_FUNCTION
    FTR_FRONT_FUNCTIONS
};

enum {
    FTR_FRONT_SLOTS = FTR_FRONT_FUNCTIONS * FTR_MPI_DOORS
};

#pragma GCC visibility push(hidden)
extern _Atomic ftr_mpi_code ftr_front_slots[FTR_FRONT_SLOTS];
extern const char ftr_front_trampolines[FTR_FRONT_SLOTS][16];
#pragma GCC visibility pop

const char *ftr_slot_name(int slot);
int ftr_slot_named(const char *name); /* or -1 */
int ftr_slot_at(const void *address); /* of the trampoline there, or -1 */

/* Where a call through a slot that is not filled yet must go. */
ftr_mpi_code ftr_front_resolve(_Atomic ftr_mpi_code *slot, const void *caller);
