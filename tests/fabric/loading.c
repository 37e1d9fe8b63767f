/* Reaches libfabric through the dynamic loader, and is not linked to it. */
#define _GNU_SOURCE 1
#include <dlfcn.h>
#include <rdma/fi_domain.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void *find(void *library, const char *name, const char *version)
{
    void *found = version ? dlvsym(library, name, version) : dlsym(library, name);
    if (!found || dlerror())
        exit(2);
    return found;
}

/* Hints end where the memory does, as they may for a program built on the oldest headers. */
static struct fi_info *oldest_hints(void)
{
    size_t page = (size_t)getpagesize();
    char *memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory + page, page, PROT_NONE);
    return (struct fi_info *)(memory + page - offsetof(struct fi_info, nic));
}

static int open_fabric(const char *version, struct fi_info *hints)
{
    void *library = dlopen("libfabric.so.1", RTLD_NOW | RTLD_LOCAL);
    __typeof__(fi_getinfo) *getinfo = find(library, "fi_getinfo", version);
    __typeof__(fi_freeinfo) *freeinfo = find(library, "fi_freeinfo", version);
    __typeof__(fi_fabric) *open = find(library, "fi_fabric", version ? "FABRIC_1.1" : NULL);
    struct fi_info *info;
    struct fid_fabric *fabric;
    if (getinfo(FI_VERSION(1, 5), NULL, NULL, 0, hints, &info) ||
        open(info->fabric_attr, &fabric, NULL) || fi_close(&fabric->fid))
        return 1;
    freeinfo(info);
    return dlclose(library);
}

static int report_absence(void)
{
    printf("fi_getinfo %s\n", dlsym(RTLD_DEFAULT, "fi_getinfo") ? "found" : "absent");
    printf("dlerror %s\n", dlerror() ? "set" : "clear");
    return 0;
}

/* Only a lookup that starts after this program finds the dlsym of a preloaded library. */
static int report_next(void)
{
    Dl_info plain;
    Dl_info versioned;
    dladdr(dlsym(RTLD_NEXT, "dlsym"), &plain);
    dladdr(dlvsym(RTLD_NEXT, "fi_version", "FABRIC_1.0"), &versioned);
    printf("%s %s\n", strrchr(plain.dli_fname, '/') + 1, strrchr(versioned.dli_fname, '/') + 1);
    return 0;
}

static int call_from_plugin(int flags)
{
    dlopen("libfabric.so.1", RTLD_NOW | RTLD_LOCAL);
    int (*discover)(void) = find(dlopen("./plugin.so", RTLD_NOW | flags), "discover", NULL);
    return discover();
}

int main(int argc, char **argv)
{
    const char *how = argc > 1 ? argv[1] : "";
    if (strcmp(how, "absent") == 0)
        return report_absence();
    if (strcmp(how, "next") == 0)
        return report_next();
    if (strcmp(how, "plugin") == 0)
        return call_from_plugin(RTLD_LOCAL);
    if (strcmp(how, "deepbind") == 0)
        return call_from_plugin(RTLD_DEEPBIND);
    if (strcmp(how, "oldest") == 0)
        return open_fabric("FABRIC_1.1", oldest_hints());
    /* Twice, since the library goes away in between. */
    const char *version = strcmp(how, "dlvsym") == 0 ? "FABRIC_1.3" : NULL;
    for (int i = 0; i < 2; i++)
        if (open_fabric(version, NULL))
            return 1;
    return 0;
}
