#include "front/slots.h"
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Arrays, not pointers, which every process would have to relocate. */
static const char profiling_names[FTR_FRONT_FUNCTIONS][48] = {
#define FTR_MPI_FUNCTION(name) "P" #name,
#include "mpi/functions.inc"
#undef FTR_MPI_FUNCTION
};

const char *ftr_slot_name(int slot)
{
    return profiling_names[slot / FTR_MPI_DOORS] + (slot % FTR_MPI_DOORS == FTR_MPI_PUBLIC);
}

static int compare_names(const void *name, const void *profiling_name)
{
    return strcmp(name, (const char *)profiling_name + 1);
}

int ftr_slot_named(const char *name)
{
    bool profiling = *name == 'P';
    const char *found = bsearch(name + profiling, profiling_names, FTR_FRONT_FUNCTIONS,
                                sizeof *profiling_names, compare_names);
    if (!found)
        return -1;
    int function = (int)((size_t)(found - (const char *)profiling_names) / sizeof *profiling_names);
    return function * FTR_MPI_DOORS + (profiling ? FTR_MPI_PROFILING : FTR_MPI_PUBLIC);
}

int ftr_slot_at(const void *address)
{
    uintptr_t offset = (uintptr_t)address - (uintptr_t)ftr_front_trampolines;
    return offset < sizeof ftr_front_trampolines ? (int)(offset / sizeof *ftr_front_trampolines)
                                                 : -1;
}
