#include "analyse/diagnose/kinds.h"

#include "base/compiler.h"
#include <string.h>

const struct ftr_kind ftr_kinds[] = {
    {"abort", "A call of MPI_Abort"},
    {"buffer-bounds", "A buffer past the end of its variable or allocation, or one that is gone"},
    {"buffer-overlap", "Two operations that use the same bytes at the same time"},
    {"buffer-race", "The program's own access to a buffer that is in use"},
    {"buffer-type", "A datatype that does not fit the variable"},
    {"busy-close", "A libfabric object that was closed while it was in use"},
    {"collective-mismatch", "A collective that its members call differently, or not at all"},
    {"completion-error", "A transfer or an endpoint of libfabric or UCX that failed"},
    {"crash", "A fatal signal that the process itself caused"},
    {"deadlock", "Ranks that wait for each other, or would with another MPI"},
    {"early-exit", "An exit without MPI_Finalize"},
    {"exception", "An uncaught exception that ended or hung the job"},
    {"failed-exit", "A failing exit status that no other finding explains"},
    {"killed", "A signal from outside, to one rank or to the whole job"},
    {"launcher-mismatch", "A launcher that does not fit the program's MPI"},
    {"leak", "Requests that were never completed, and handles that were never freed"},
    {"mpi-error", "An error that MPI raised, or a forbidden use that it let through"},
    {"network", "Messages between hosts that do not arrive"},
    {"no-provider", "A process for which libfabric found no provider, or UCX no transport"},
    {"retry-storm", "Transfers that libfabric keeps refusing"},
    {"rma-race", "Conflicting accesses to a window with no order between them"},
    {"rma-sync", "One-sided calls outside an epoch or a window, and epochs that are misused"},
    {"setup", "Ranks that are set up differently, and gaps in the trace"},
    {"silent", "Ranks whose traces just stop"},
    {"slow-transport", "TCP where there is RDMA, or no shared memory within a host"},
    {"straggler", "A busy or stopped rank that most others wait for"},
    {"thread-level", "Calls that the thread level forbids"},
    {"truncation", "A message or one-sided transfer that is too long for its destination"},
    {"type-mismatch", "Data that is sent as one type and received as another"},
    {"unmatched-message", "A message that was never received"},
    {"wildcard-race", "A wildcard receive for which another match would fail"},
};
const size_t ftr_kind_count = FTR_COUNT(ftr_kinds);

const struct ftr_kind *ftr_kind_named(const char *name)
{
    for (size_t index = 0; index < ftr_kind_count; index++)
        if (strcmp(ftr_kinds[index].name, name) == 0)
            return &ftr_kinds[index];
    return NULL;
}
