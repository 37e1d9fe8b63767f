#include "record/live.h"

#include "record/process.h"
#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static const struct ftr_live_module *_Atomic live;

/* glibc reserves 64 MiB of address space for each thread that uses the heap, unless all share one
 * arena. It has no way to say so for some threads only. */
void ftr_live_spare_address_space(void)
{
    struct rlimit limit;
    const char *tunables = getenv("GLIBC_TUNABLES");
    bool user_chose = getenv("MALLOC_ARENA_MAX") || (tunables && strstr(tunables, "arena_max"));
    if (!user_chose && getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}

void ftr_live_start(void)
{
    void *module = ftr_module_load("live");
    const struct ftr_live_module *found = module ? dlsym(module, "ftr_live_module") : NULL;
    if (found && found->start())
        live = found;
}

void ftr_live_finish(void)
{
    if (live)
        live->finish();
}

void ftr_live_halt(void)
{
    if (live && ftr_process_is_traced())
        live->halt();
}
