/* A stand-in for a layer such as Wi4MPI, which gives a program one ABI and calls a real MPI with
 * another. With -DPROGRAM, a program built for the layer's ABI. */
#include <stdio.h>

enum {
    OWN_WORLD = 7
};

#ifdef PROGRAM
int MPI_Init(int *argc, char ***argv);
int MPI_Comm_rank(long comm, int *rank);
int MPI_Finalize(void);

int main(void)
{
    int rank = -1;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(OWN_WORLD, &rank);
    printf("rank %d\n", rank);
    return MPI_Finalize();
}
#else
#include <dlfcn.h>
#include <mpi.h>
#include <stdlib.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define BOTH_NAMES(name) __typeof__(P##name) name __attribute__((alias("P" #name)))

#ifdef LIKE_MPICH
int what_mpich_programs_refer_to __asm__("MPIR_Dup_fn");
#endif

int PMPI_Init(int *argc, char ***argv)
{
    return REAL(PMPI_Init)(argc, argv);
}
BOTH_NAMES(MPI_Init);

int PMPI_Initialized(int *flag)
{
    return REAL(PMPI_Initialized)(flag);
}
BOTH_NAMES(MPI_Initialized);

int PMPI_Comm_rank(MPI_Comm comm, int *rank)
{
    if ((long)comm != OWN_WORLD)
        abort();
    return REAL(PMPI_Comm_rank)(MPI_COMM_WORLD, rank);
}
BOTH_NAMES(MPI_Comm_rank);
#endif
