/* A stand-in for a program with GASNet linked in, of which there is no package. As in GASNet, the
 * spawner's rank is stored before libfabric is opened, in variables that are not exported. */
#include <rdma/fabric.h>
#include <stdint.h>
#include <stdlib.h>

uint32_t gasneti_mynode = UINT32_MAX, gasneti_nodes;

int main(int argc, char **argv)
{
    if (argc == 3) {
        gasneti_mynode = (uint32_t)atoi(argv[1]);
        gasneti_nodes = (uint32_t)atoi(argv[2]);
    }
    fi_freeinfo(fi_allocinfo());
    return 0;
}
