/* Rank 1 fails in the way that the argument names, while rank 0 waits for it. PETSc has handlers
 * of its own for signals and errors, and makes the MPI calls. */
#include <petscvec.h>
#include <unistd.h>

static int is(const char *way, const char *name)
{
    return strcmp(way, name) == 0;
}

int main(int argc, char **argv)
{
    PetscMPIInt rank, value = 0;
    PetscReal norm, *volatile nowhere = NULL;
    Vec vector;
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCallMPI(MPI_Comm_rank(PETSC_COMM_WORLD, &rank));
    PetscCall(VecCreateMPI(PETSC_COMM_WORLD, 4, PETSC_DETERMINE, &vector));
    PetscCall(VecSet(vector, 1));
    PetscCallMPI(MPI_Bcast(&value, 1, MPI_INT, 0, PETSC_COMM_WORLD)); /* meets */
    const char *way = rank == 1 ? argv[1] : "";
    if (is(way, "crash"))
        *nowhere = 1; /* crashes; NOLINT(clang-analyzer-core.NullDereference) */
    if (is(way, "abort"))
        PetscCallAbort(PETSC_COMM_WORLD, VecSetValue(vector, 99, 1, INSERT_VALUES)); /* aborts */
    if (is(way, "error"))
        PetscCallMPI(MPI_Send(&value, 1, MPI_INT, 99, 0, PETSC_COMM_WORLD)); /* errs */
    if (is(way, "exit"))
        exit(3); /* exits */
    if (is(way, "hang"))
        MPI_Recv(&value, 1, MPI_INT, 0, 0, PETSC_COMM_WORLD, MPI_STATUS_IGNORE); /* hangs */
    if (is(way, "sleep"))
        sleep(600); /* sleeps */
    PetscCall(VecShift(vector, 1));
    PetscCall(VecNorm(vector, NORM_2, &norm));
    PetscCall(VecDestroy(&vector));
    PetscCall(PetscFinalize());
    if (is(way, "status"))
        exit(1); /* gives up */
    return 0;
}
