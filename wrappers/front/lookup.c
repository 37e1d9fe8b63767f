#include "front/lookup.h"
#include "front/slots.h"
#include "record/loaded.h"
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>

/* Volatile, since glibc declares that dlsym() never calls back into this file. */
static __thread volatile bool in_progress __attribute__((tls_model("initial-exec")));

bool ftr_lookup_in_progress(void)
{
    return in_progress;
}

static void *find(void *scope, const char *name)
{
    in_progress = true;
    void *address = dlsym(scope, name);
    if (!address)
        (void)dlerror();
    in_progress = false;
    return ftr_slot_at(address) < 0 ? address : NULL;
}

void *ftr_lookup_next(void *scope, const char *name)
{
    void *address = find(RTLD_NEXT, name);
    return address || scope == RTLD_NEXT ? address : find(scope, name);
}

static int read_load_count(struct dl_phdr_info *info, size_t size, void *count)
{
    (void)size;
    *(unsigned long long *)count = info->dlpi_adds;
    return 1;
}

unsigned long long ftr_lookup_load_count(void)
{
    unsigned long long count = 0;
    dl_iterate_phdr(read_load_count, &count);
    return count;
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

static void *open_loaded(const char *file)
{
    void *scope = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    if (!scope)
        (void)dlerror();
    return scope;
}

static void *find_as_linked(const void *caller, const char *name)
{
    struct ftr_loaded file;
    void *scope = ftr_loaded_find(caller, &file) ? open_loaded(file.name) : NULL;
    if (!scope)
        return NULL;
    void *address = find(scope, name);
    dlclose(scope);
    return address;
}

/* A plug-in is loaded before what it needs, so the first scope that has the name is the whole
 * plug-in's, with any tool that it links before MPI. dlopen() inside dl_iterate_phdr() could
 * deadlock, hence one pass for each object. */
void *ftr_lookup_scope(const char *name, const void *caller)
{
    if (find(RTLD_NEXT, name))
        return RTLD_NEXT;
    void *wanted = caller ? find_as_linked(caller, name) : NULL;
    if (caller && !wanted)
        return NULL;
    for (size_t number = 1;; number++) {
        struct nth_object object = {.to_skip = number};
        if (!dl_iterate_phdr(copy_file_name, &object))
            return NULL;
        void *scope = open_loaded(object.file);
        void *address = scope ? find(scope, name) : NULL;
        if (address && (!wanted || address == wanted))
            return scope;
        if (scope)
            dlclose(scope);
    }
}
