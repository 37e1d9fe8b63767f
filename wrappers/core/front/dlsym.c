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
extern FTR_LOCAL ftr_handle_rule *const rules[] __asm__("__start_ftr_handle_rules");
extern FTR_LOCAL ftr_handle_rule *const rules_end[] __asm__("__stop_ftr_handle_rules");

FTR_EARLY static void *own_export(const char *name)
{
    return ftr_export_named((struct ftr_exports){(uintptr_t)own_base, _DYNAMIC}, name);
}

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

static void *substitute_by_rule(void *library, const char *name)
{
    int saved_errno = errno;
    void *real = ftr_real_symbol(library, name, NULL);
    bool diverts = false;
    for (ftr_handle_rule *const *rule = rules; rule != rules_end; rule++)
        diverts |= (*rule)(name, real, __builtin_return_address(0));
    errno = saved_errno;
    return diverts ? own_export(name) : real;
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
    const void *own = own_export(name);
    /* The first test does not see a library that dlmopen() put in another namespace. */
    if (ftr_only_fitrace_defines(name, own) && !ftr_real_symbol(library, name, NULL))
        return look_past_fitrace;
    if (finds_traced_function(library, name, NULL))
        return substitute_dlsym;
    bool by_handle = library != RTLD_NEXT && library != RTLD_DEFAULT;
    return by_handle && ftr_is_stub_code(own) && ftr_real_symbol(library, name, NULL)
               ? substitute_by_rule
               : ftr_real_dlsym();
}

FTR_EARLY ftr_dlvsym_function ftr_choose_dlvsym(void *library, const char *name,
                                                const char *version)
{
    return finds_traced_function(library, name, version) ? substitute_dlvsym : ftr_real_dlvsym();
}
