/* Prints its address space in KiB, once FILE (if given) shows its last call. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *line_with(const char *path, const char *text)
{
    static char line[4096];
    const char *found = NULL;
    FILE *file = fopen(path, "r");
    while (file && !found && fgets(line, sizeof line, file))
        found = strstr(line, text);
    if (file)
        (void)fclose(file);
    return found;
}

#ifdef BALLAST
/* Makes the file large, and is never loaded. */
__asm__(".pushsection .ballast, \"\"\n.skip " BALLAST "\n.popsection");
#endif

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Barrier(MPI_COMM_WORLD); /* the last call */
    while (argc > 1 && !line_with(argv[1], "call: MPI_Barrier"))
        usleep(10000);
    printf("%ld\n",
           strtol(line_with("/proc/self/status", "VmSize:") + strlen("VmSize:"), NULL, 10));
    return MPI_Finalize();
}
