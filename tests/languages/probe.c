/* Has no MPI, and looks for one as libraries do. Then it runs the plug-in that it is given. */
#include <dlfcn.h>
#include <stdio.h>

int MPI_Initialized(int *flag) __attribute__((weak));

int main(int argc, char **argv)
{
    printf("weak %d, dlsym %d\n", MPI_Initialized != NULL,
           dlsym(RTLD_DEFAULT, "MPI_Initialized") != NULL);
    if (argc < 2)
        return 0;
    void *plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (!plugin)
        return puts(dlerror());
    return ((int (*)(void))dlsym(plugin, "run"))();
}
