/* Stand-ins for Cray's DMAPP and for GASNet, neither of which can be installed here. They have the
 * symbols that fitrace asks for, and take their ranks from the environment. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

uint32_t gasneti_mynode = UINT32_MAX, gasneti_nodes;

static void start_gasnet(const char *rank)
{
    if (rank) {
        gasneti_mynode = (uint32_t)atoi(rank);
        gasneti_nodes = 8;
    }
}

/* A program may open libfabric before it starts GASNet. Here that starts when the program first
 * looks for a file. */
int access(const char *path, int mode)
{
    if (strcmp(path, "start-gasnet") == 0)
        start_gasnet("6");
    return faccessat(AT_FDCWD, path, mode, 0);
}

__attribute__((constructor)) static void start(void)
{
    start_gasnet(getenv("STANDIN_GASNET_RANK"));
}

struct jobinfo {
    int version, hw_version, npes, pe;
};

int dmapp_get_jobinfo(struct jobinfo *job)
{
    const char *rank = getenv("STANDIN_DMAPP_RANK");
    if (rank)
        *job = (struct jobinfo){.npes = 8, .pe = atoi(rank)};
    return !rank;
}
