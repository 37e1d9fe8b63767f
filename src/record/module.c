/* Finds the files of this installation, wherever it has been moved. */
#include "record/process.h"

#include "record/say.h"
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char folder[PATH_MAX];

/* LD_PRELOAD may be a relative path, so this cannot wait until the program has changed folder. */
__attribute__((constructor)) static void find_folder(void)
{
    int saved_errno = errno;
    Dl_info self;
    if (!folder[0] && dladdr(folder, &self) && realpath(self.dli_fname, folder))
        strrchr(folder, '/')[1] = '\0';
    errno = saved_errno;
}

bool ftr_installed_path(const char *relative, char *path, size_t size)
{
    find_folder();
    if (!folder[0] || strlen(folder) + strlen(relative) >= size)
        return false;
    stpcpy(stpcpy(path, folder), relative);
    return true;
}

void *ftr_module_load(const char *name)
{
    int saved_errno = errno;
    char relative[64];
    char path[PATH_MAX];
    snprintf(relative, sizeof relative, "fitrace/%s.so", name);
    bool found = ftr_installed_path(relative, path, sizeof path);
    void *module = found ? dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE) : NULL;
    if (!module)
        ftr_say("cannot load a part of fitrace: %s", found ? dlerror() : relative);
    errno = saved_errno;
    return module;
}
