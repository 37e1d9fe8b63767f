/* A PMPI tool that shares nothing with fitrace. It counts the functions in FUNCTIONS, which the
 * test defines, and writes counts-RANK. It needs no prototypes: no function of these takes more
 * than twelve words, or a real. */
#include <stdio.h>
#include <stdlib.h>

#ifndef FUNCTIONS
#define FUNCTIONS(X) X(MPI_Send)
#endif

#define PARAMETERS                                                                                 \
    long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l

#define WRAP(name)                                                                                 \
    static long calls_to_##name;                                                                   \
    int P##name(PARAMETERS);                                                                       \
    int name(PARAMETERS)                                                                           \
    {                                                                                              \
        calls_to_##name++;                                                                         \
        return P##name(a, b, c, d, e, f, g, h, i, j, k, l);                                        \
    }

FUNCTIONS(WRAP)

static long calls_to_MPI_Wtime;
double PMPI_Wtime(void);

double MPI_Wtime(void)
{
    calls_to_MPI_Wtime++;
    return PMPI_Wtime();
}

__attribute__((destructor)) static void write_counts(void)
{
    char path[64];
    snprintf(path, sizeof path, "counts-%s", getenv("OMPI_COMM_WORLD_RANK"));
    FILE *file = fopen(path, "w");
#define PRINT(name) fprintf(file, "%s: %ld\n", #name, calls_to_##name);
    FUNCTIONS(PRINT)
    PRINT(MPI_Wtime)
    fclose(file);
}
