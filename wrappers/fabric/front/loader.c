/* Sanitizers and allocators call dlsym before they can serve any other call, so until a name is
 * known to be ours, this file uses nothing of the C library but dladdr1. */
#include "fabric/front/loader.h"

#include "fabric/front/entries.h"
#include "front/front.h"
#include "record/exports.h"
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stddef.h>

/* What follows `prefix` in `text`, or NULL if it does not start so. */
FTR_EARLY static const char *after(const char *text, const char *prefix)
{
    for (; text && *prefix; prefix++)
        if (*text++ != *prefix)
            return NULL;
    return text;
}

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

static void *substitute_dlvsym(void *library, const char *name, const char *version)
{
    int saved_errno = errno;
    void *found = ftr_fabric_substitute(name, version, ftr_fabric_symbol(library, name, version));
    errno = saved_errno;
    return found;
}

static void *substitute_dlsym(void *library, const char *name)
{
    return substitute_dlvsym(library, name, NULL);
}

static void *look_past_fitrace(void *library, const char *name)
{
    (void)library;
    void *volatile found = ftr_real_dlsym()(RTLD_NEXT, name); /* a tail call would change "next" */
    return found;
}

/* A lookup that fails here is left to the C library, which knows the caller's scope. */
FTR_EARLY static bool finds_libfabric(void *library, const char *name, const char *version)
{
    return library != RTLD_NEXT && after(name, "fi_") && ftr_fabric_symbol(library, name, version);
}

FTR_EARLY ftr_dlsym_function ftr_choose_dlsym(void *library, const char *name)
{
    if ((after(name, "MPI_") || after(name, "PMPI_")) && ftr_front_lacks(name))
        return look_past_fitrace;
    return finds_libfabric(library, name, NULL) ? substitute_dlsym : ftr_real_dlsym();
}

FTR_EARLY ftr_dlvsym_function ftr_choose_dlvsym(void *library, const char *name,
                                                const char *version)
{
    return finds_libfabric(library, name, version) ? substitute_dlvsym : ftr_real_dlvsym();
}
