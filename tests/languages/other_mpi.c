/* A stand-in for an MPI that fitrace does not know, or with -DSERIAL for the stubs that serial
 * builds link, which have no PMPI_ names. With -DPROGRAM, a program that uses either. */
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

int MPI_Init(int *argc, char ***argv);
int MPI_Sendrecv(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j,
                 long k, long l);
double MPI_Wtime(void);

#ifdef PROGRAM
int main(void)
{
    int started = MPI_Init(NULL, NULL);
    printf("%d %d %.1f\n", started, MPI_Sendrecv(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
           MPI_Wtime());
}
#else
int MPI_Init(int *argc, char ***argv)
{
    return 5;
}

int MPI_Sendrecv(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j,
                 long k, long l)
{
    return (int)(a + b + c + d + e + f + g + h + i + j + k + l);
}

double MPI_Wtime(void)
{
    return 2.5;
}

#ifndef SERIAL
int PMPI_Init(int *argc, char ***argv) __attribute__((alias("MPI_Init")));
#endif
#endif
