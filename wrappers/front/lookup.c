#include "front/lookup.h"
#include "front/slots.h"
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>

static void *_Atomic local_scope;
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

static void *find_here_or_locally(void *scope, const char *name)
{
    void *address = find(scope, name);
    return address || !local_scope ? address : find(local_scope, name);
}

void *ftr_lookup_next(const char *name)
{
    return find_here_or_locally(RTLD_NEXT, name);
}

void *ftr_lookup_symbol(const char *name)
{
    return find_here_or_locally(RTLD_DEFAULT, name);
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

/* A plug-in is loaded before what it needs, so the first scope that has the name is the whole
 * plug-in's, with any tool that it links before MPI. dlopen() inside dl_iterate_phdr() could
 * deadlock, hence one pass for each object. */
bool ftr_lookup_adopt(const char *name)
{
    if (ftr_lookup_next(name))
        return true;
    for (size_t number = 1;; number++) {
        struct nth_object object = {.to_skip = number};
        if (!dl_iterate_phdr(copy_file_name, &object))
            return false;
        void *scope = dlopen(object.file, RTLD_LAZY | RTLD_NOLOAD);
        if (!scope) {
            (void)dlerror();
        } else if (find(scope, name)) {
            local_scope = scope;
            return true;
        } else {
            dlclose(scope);
        }
    }
}
