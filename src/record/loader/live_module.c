#include "record/loader/live_module.h"

#include "record/loader/module.h"
#include "record/runtime/state.h"
#include <dlfcn.h>

static const struct ftr_live_module *_Atomic live;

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
