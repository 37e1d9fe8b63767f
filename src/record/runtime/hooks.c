#include "record/runtime/hooks.h"

enum {
    MAX_HOOKS = 32
};

static void (*_Atomic hooks[FTR_HOOK_POINTS][MAX_HOOKS])(struct ftr_thread *thread);

void ftr_process_on(enum ftr_hook_point moment, void (*hook)(struct ftr_thread *thread))
{
    static _Atomic unsigned counts[FTR_HOOK_POINTS];
    unsigned index = counts[moment]++;
    if (index < MAX_HOOKS)
        hooks[moment][index] = hook;
}

void ftr_process_run_hooks(enum ftr_hook_point moment, struct ftr_thread *thread)
{
    for (unsigned i = 0; i < MAX_HOOKS; i++)
        if (hooks[moment][i])
            hooks[moment][i](thread);
}
