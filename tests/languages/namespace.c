/* Loads the given library into a namespace of its own, and looks MPI_Init up in it. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    void *library = dlmopen(LM_ID_NEWLM, argv[argc - 1], RTLD_NOW);
    Dl_info info;
    if (!library || !dladdr(dlsym(library, "MPI_Init"), &info))
        return 1;
    puts(info.dli_fname);
    return 0;
}
