#include "core/front/lookup.h"

#include "core/front/real_dlsym.h"
#include "record/loader/loaded.h"
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

extern FTR_LOCAL const char stubs_start[] __asm__("__start_ftr_stub_code");
extern FTR_LOCAL const char stubs_stop[] __asm__("__stop_ftr_stub_code");

FTR_EARLY bool ftr_is_stub_code(const void *address)
{
    return (uintptr_t)address >= (uintptr_t)stubs_start &&
           (uintptr_t)address < (uintptr_t)stubs_stop;
}

FTR_EARLY bool ftr_only_fitrace_defines(const char *name, const void *address)
{
    return ftr_is_stub_code(address) && !ftr_export_anywhere(name);
}

void *ftr_real_symbol(void *library, const char *name, const char *version)
{
    void *found =
        version ? ftr_real_dlvsym()(library, name, version) : ftr_real_dlsym()(library, name);
    if (!found)
        (void)dlerror();
    return ftr_is_stub_code(found) ? NULL : found;
}

void *ftr_lookup_next(void *scope, const char *name)
{
    void *address = ftr_real_symbol(RTLD_NEXT, name, NULL);
    return address || scope == RTLD_NEXT ? address : ftr_real_symbol(scope, name, NULL);
}

static int read_load_counts(struct dl_phdr_info *info, size_t size, void *counts)
{
    (void)size;
    *(struct ftr_load_counts *)counts = (struct ftr_load_counts){info->dlpi_adds, info->dlpi_subs};
    return 1;
}

struct ftr_load_counts ftr_load_counts(void)
{
    struct ftr_load_counts counts = {0};
    dl_iterate_phdr(read_load_counts, &counts);
    return counts;
}

struct nth_object {
    size_t to_skip;
    char file[PATH_MAX];
};

static int copy_file_name(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct nth_object *object = data;
    if (object->to_skip--)
        return 0;
    (void)snprintf(object->file, sizeof object->file, "%s", info->dlpi_name);
    return 1;
}

void *ftr_open_loaded(const char *file)
{
    void *scope = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    if (!scope)
        (void)dlerror();
    return scope;
}

static void *find_as_linked(const void *caller, const char *name, const char *version)
{
    struct ftr_loaded file;
    void *scope = ftr_loaded_find(caller, &file) ? ftr_open_loaded(file.name) : NULL;
    if (!scope)
        return NULL;
    void *address = ftr_real_symbol(scope, name, version);
    dlclose(scope);
    return address;
}

/* A plug-in is loaded before what it needs, so the first scope that has the name is the whole
 * plug-in's, with any tool that it links before MPI. dlopen() inside dl_iterate_phdr() could
 * deadlock, hence one pass for each object. */
void *ftr_lookup_scope(const char *name, const char *version, const void *caller)
{
    if (ftr_real_symbol(RTLD_NEXT, name, version))
        return RTLD_NEXT;
    void *wanted = caller ? find_as_linked(caller, name, version) : NULL;
    if (caller && !wanted)
        return NULL;
    for (size_t number = 1;; number++) {
        struct nth_object object = {.to_skip = number};
        if (!dl_iterate_phdr(copy_file_name, &object))
            return NULL;
        void *scope = ftr_open_loaded(object.file);
        void *address = scope ? ftr_real_symbol(scope, name, version) : NULL;
        if (address && (!wanted || address == wanted))
            return scope;
        if (scope)
            dlclose(scope);
    }
}
