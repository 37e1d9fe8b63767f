/* Rank 1 leaves out a norm, which is a collective inside PETSc, and waits for rank 0's answer.
 * @hangs @optimised
 * @expect error deadlock 0 1
 * @says in MPI_Allreduce, in VecNorm, called from residual at petsc_norm_skipped.c:13
 * @says residual was called from main at petsc_norm_skipped.c:27
 * @never libpetsc */
#include "../case.h"
#include <petscvec.h>

static PetscReal residual(Vec vector)
{
    PetscReal norm = 0;
    VecNorm(vector, NORM_2, &norm); /* @site */
    return norm;
}

int main(int argc, char **argv)
{
    start(argc, argv);
    PetscInitializeNoArguments();
    Vec vector;
    VecCreateMPI(WORLD, 4, PETSC_DETERMINE, &vector);
    VecSetValue(vector, rank, 1, INSERT_VALUES);
    VecAssemblyBegin(vector);
    VecAssemblyEnd(vector);

    double norm = faulty && rank == 1 ? 0 : residual(vector);
    if (rank == 0)
        MPI_Send(&norm, 1, MPI_DOUBLE, 1, 0, WORLD);
    else
        MPI_Recv(&norm, 1, MPI_DOUBLE, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    VecDestroy(&vector);
    PetscFinalize();
    return MPI_Finalize();
}
