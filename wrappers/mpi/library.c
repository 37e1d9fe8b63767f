#include "mpi/library.h"

const struct ftr_mpi_library *ftr_mpi_library;

void *ftr_mpi_symbol(const char *name)
{
    return ftr_mpi_library->find_symbol(name);
}

bool ftr_mpi_divert(const char *name, ftr_any_function target)
{
    return ftr_mpi_library->divert(name, target);
}
