/* Libraries that have some of an MPI's symbols, and are none. */
#ifdef TOOL
/* Like Darshan, it takes both names of the functions that it watches. */
#include <dlfcn.h>

int PMPI_Init(int *argc, char ***argv)
{
    return ((__typeof__(&PMPI_Init))dlsym(RTLD_NEXT, "PMPI_Init"))(argc, argv);
}

int MPI_Init(int *argc, char ***argv) __attribute__((alias("PMPI_Init")));
#else
/* A stand-in for the library that Open MPI 6's libmpi_abi links. */
char ompi_mpi_comm_world[512];

int ompi_mpi_init(void)
{
    return 1;
}
#endif
