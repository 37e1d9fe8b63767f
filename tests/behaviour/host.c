/* host PLUGIN...: loads each locally, as Python does. It runs those whose name follows a "+". */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        int runs = argv[i][0] == '+';
        void *plugin = dlopen(argv[i] + runs, RTLD_LAZY | RTLD_LOCAL);
        if (!plugin)
            return puts(dlerror());
        if (runs && ((int (*)(void))dlsym(plugin, "run"))())
            return 1;
    }
    return 0;
}
