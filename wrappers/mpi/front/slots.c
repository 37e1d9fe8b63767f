#include "mpi/front/slots.h"

/* Arrays, not pointers, which every process would have to relocate. */
static const char profiling_names[FTR_FRONT_FUNCTIONS][48] = {
#define FTR_MPI_FUNCTION(name) "P" #name,
#include "mpi/functions.inc"
#undef FTR_MPI_FUNCTION
};

const char *ftr_slot_name(int slot)
{
    return profiling_names[slot / FTR_MPI_ENTRY_POINTS] +
           (slot % FTR_MPI_ENTRY_POINTS == FTR_MPI_PUBLIC);
}
