/* optional [LIBRARY]: says whether a weak reference and dlsym find the toy library. Then it loads
 * LIBRARY, if one is given, and opens a box through dlsym. */
#include "toy.h"
#include <dlfcn.h>
#include <stdio.h>

#pragma weak toy_close

int main(int argc, char **argv)
{
    printf("weak %d, dlsym %d\n", toy_close != NULL, dlsym(RTLD_DEFAULT, "toy_open") != NULL);
    if (argc < 2)
        return 0;
    void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    __typeof__(toy_open) *open_box = library ? dlsym(library, "toy_open") : NULL;
    struct toy_box *box;
    return open_box ? open_box("loaded", &box) : 2;
}
