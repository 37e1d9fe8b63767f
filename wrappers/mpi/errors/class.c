#include "mpi/errors/class.h"

#include "mpi/world.h"

int ftr_mpi_error_class(int code)
{
    /* Open MPI's own codes are classes, and asking it about an unknown code raises an error. */
    if (FTR_MPI_OPENMPI || code == MPI_SUCCESS || !ftr_mpi_running())
        return code;
    int class = code;
    PMPI(Error_class)(code, &class);
    return class == MPI_SUCCESS ? code : class;
}

bool ftr_mpi_refused(int error)
{
    return error == MPI_ERR_BUFFER || error == MPI_ERR_COUNT || error == MPI_ERR_TYPE ||
           error == MPI_ERR_COMM || error == MPI_ERR_ROOT || error == MPI_ERR_OP ||
           error == MPI_ERR_ARG || error == MPI_ERR_TOPOLOGY;
}

bool ftr_mpi_operation_failed(int error)
{
    return error != MPI_SUCCESS && error != MPI_ERR_REQUEST && error != MPI_ERR_ARG &&
           error != MPI_ERR_COUNT;
}
