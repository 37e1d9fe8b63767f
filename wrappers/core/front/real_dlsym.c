#include "core/front/real_dlsym.h"

#include "record/loader/exports.h"
#include <dlfcn.h>
#include <stddef.h>

FTR_EARLY static void *function_in(const struct link_map *object, const char *name)
{
    return ftr_export_named((struct ftr_exports){object->l_addr, object->l_ld}, name);
}

/* What RTLD_NEXT would give, had we a dlsym to ask. */
FTR_EARLY static void *next_function(void **cache, const char *name)
{
    void *found = __atomic_load_n(cache, __ATOMIC_RELAXED);
    if (found)
        return found;
    Dl_info info;
    struct link_map *self = NULL;
    dladdr1(cache, &info, (void **)&self, RTLD_DL_LINKMAP);
    for (const struct link_map *object = self->l_next; object && !found; object = object->l_next)
        found = function_in(object, name);
    /* The C library comes first if libfitrace.so was loaded some other way than by LD_PRELOAD. */
    for (const struct link_map *object = self->l_prev; object && !found; object = object->l_prev)
        found = function_in(object, name);
    __atomic_store_n(cache, found, __ATOMIC_RELAXED);
    return found;
}

FTR_EARLY ftr_dlsym_function ftr_real_dlsym(void)
{
    static void *cache;
    return (ftr_dlsym_function)next_function(&cache, "dlsym");
}

FTR_EARLY ftr_dlvsym_function ftr_real_dlvsym(void)
{
    static void *cache;
    return (ftr_dlvsym_function)next_function(&cache, "dlvsym");
}
