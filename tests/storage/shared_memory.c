/* Makes millions of calls, then fills half of /dev/shm through a mapping, as MPI libraries do. */
#include <fcntl.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 5000000; i++)
        MPI_Send(NULL, 0, MPI_INT, MPI_PROC_NULL, i % 30000, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        struct statvfs system;
        int file = open("/dev/shm/own", O_RDWR | O_CREAT, 0600);
        if (fstatvfs(file, &system) != 0)
            return 1;
        size_t size = system.f_blocks * system.f_frsize / 2;
        if (ftruncate(file, (off_t)size) != 0)
            return 1;
        memset(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0), 1, size);
        puts("ok");
    }
    MPI_Finalize();
    return 0;
}
