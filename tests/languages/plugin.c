/* A plug-in for probe.c that finds MPI's functions through weak symbols, as mpi4py does. */
#include <stdio.h>

#define WEAK(name) int name() __attribute__((weak))
WEAK(MPI_Initialized);
WEAK(MPI_Init);
WEAK(MPI_Session_init); /* MPI 4.0 */
WEAK(MPI_Buffer_flush); /* MPI 4.1 */
int MPI_Finalize(void); /* so that the linker keeps the library */

int run(void)
{
    int running = 0;
    if (MPI_Initialized)
        MPI_Initialized(&running);
    printf("running %d\n", running);
#ifdef WITH_MPI
    printf("sessions %d, flush %d\n", MPI_Session_init != NULL, MPI_Buffer_flush != NULL);
    return MPI_Init(NULL, NULL) || MPI_Finalize();
#else
    return 0;
#endif
}
