#include "record/loader/module.h"

#include "record/loader/loaded.h"
#include "record/runtime/message.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[PATH_MAX];

/* LD_PRELOAD may be a relative path, so this cannot wait until the program has changed folder. */
__attribute__((constructor)) static void find_folder(void)
{
    int saved_errno = errno;
    struct ftr_loaded self;
    if (!folder[0] && ftr_loaded_find(folder, &self) && realpath(self.name, folder))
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

/* dlopen() maps a file that an interrupted copy has cut short, and dies of SIGBUS. The linker puts
 * the section headers last. */
static bool is_cut_short(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ElfW(Ehdr) header;
    bool cut = read(file, &header, sizeof header) == sizeof header &&
               memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
               (uint64_t)lseek(file, 0, SEEK_END) <
                   header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize;
    close(file);
    return cut;
}

void *ftr_module_load(const char *name)
{
    int saved_errno = errno;
    char relative[64];
    char path[PATH_MAX];
    snprintf(relative, sizeof relative, "fitrace/%s.so", name);
    bool found = ftr_installed_path(relative, path, sizeof path);
    bool cut = found && is_cut_short(path);
    void *module = found && !cut ? dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE) : NULL;
    if (cut)
        ftr_print_message("cannot load a part of fitrace: %s is cut short", path);
    else if (!module)
        ftr_print_message("cannot load a part of fitrace: %s", found ? dlerror() : relative);
    errno = saved_errno;
    return module;
}
