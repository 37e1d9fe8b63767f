/* Decides where a program's dlsym or dlvsym goes. It must get a stub in place of a traced function,
 * and nothing for a function that only fitrace defines.
 *
 * Sanitizers and allocators call dlsym before they can serve any other call, so until a name is
 * known to be a stub's, this file uses nothing of the C library but dladdr1. */
#include "core/front/lookup.h"
#include "core/front/real_dlsym.h"
#include "core/front/stub.h"
#include "record/loader/exports.h"
#include <dlfcn.h>
#include <errno.h>

extern FTR_LOCAL const char own_base[] __asm__("__ehdr_start");

static void *substitute_dlvsym(void *library, const char *name, const char *version)
{
    int saved_errno = errno;
    void *found = ftr_stub_in_place_of(name, version, ftr_real_symbol(library, name, version));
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
FTR_EARLY static bool finds_traced_function(void *library, const char *name, const char *version)
{
    return library != RTLD_NEXT && ftr_stub_exists(name) && ftr_real_symbol(library, name, version);
}

/* dlsym_entry.S jumps to the function that these two return, with the arguments as they came. */

FTR_EARLY ftr_dlsym_function ftr_choose_dlsym(void *library, const char *name)
{
    const struct ftr_exports own = {(uintptr_t)own_base, _DYNAMIC};
    /* The first test does not see a library that dlmopen() put in another namespace. */
    if (ftr_only_fitrace_defines(name, ftr_export_named(own, name)) &&
        !ftr_real_symbol(library, name, NULL))
        return look_past_fitrace;
    return finds_traced_function(library, name, NULL) ? substitute_dlsym : ftr_real_dlsym();
}

FTR_EARLY ftr_dlvsym_function ftr_choose_dlvsym(void *library, const char *name,
                                                const char *version)
{
    return finds_traced_function(library, name, version) ? substitute_dlvsym : ftr_real_dlvsym();
}
