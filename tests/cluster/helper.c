/* Uses libfabric and no MPI. With arguments, makes the first file and then waits for the second. */
#include <fcntl.h>
#include <rdma/fabric.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    fi_freeinfo(fi_allocinfo());
    if (argc < 3)
        return 0;
    close(open(argv[1], O_WRONLY | O_CREAT, 0600));
    while (access(argv[2], F_OK) != 0)
        usleep(20000);
    fi_freeinfo(fi_allocinfo());
    return 0;
}
