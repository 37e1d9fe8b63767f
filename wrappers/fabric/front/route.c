/* Finds the real function behind an entry, and the module's wrapper for it. libfabric is never
 * pinned in memory: Open MPI unloads it, which also removes the signal handlers of its providers.
 */
#include "fabric/front/entries.h"
#include "fabric/front/loader.h"
#include "record/process.h"
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

void *ftr_fabric_symbol(void *library, const char *name, const char *version)
{
    void *found =
        version ? ftr_real_dlvsym()(library, name, version) : ftr_real_dlsym()(library, name);
    if (!found)
        dlerror();
    for (struct ftr_fabric_entry *const *entry = ftr_fabric_entries; *entry; entry++)
        if (found == (void *)(*entry)->stub)
            return NULL;
    return found;
}

struct nth_object {
    unsigned skip;
    char path[PATH_MAX];
};

static int copy_nth_path(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct nth_object *nth = context;
    if (nth->skip--)
        return 0;
    (void)snprintf(nth->path, sizeof nth->path, "%s", object->dlpi_name);
    return 1;
}

/* RTLD_NEXT misses a libfabric that was loaded locally, so every loaded object is asked too. */
static void *search(const char *name, const char *version)
{
    void *found = ftr_fabric_symbol(RTLD_NEXT, name, version);
    for (unsigned index = 1; !found; index++) {
        struct nth_object nth = {.skip = index};
        if (!dl_iterate_phdr(copy_nth_path, &nth))
            break;
        void *library = dlopen(nth.path, RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            found = ftr_fabric_symbol(library, name, version);
            dlclose(library);
        }
        dlerror();
    }
    return found;
}

static int read_unloads(struct dl_phdr_info *object, size_t size, void *unloads)
{
    (void)size;
    *(unsigned long long *)unloads = object->dlpi_subs;
    return 1;
}

/* The entry's real function, unless its library has gone. */
static void *current_real(struct ftr_fabric_entry *entry)
{
    unsigned long long unloads = 0;
    dl_iterate_phdr(read_unloads, &unloads);
    if (entry->unloads != unloads) {
        Dl_info info;
        void *real = entry->real;
        if (real && !(dladdr(real, &info) && info.dli_saddr == real && info.dli_sname &&
                      strstr(info.dli_sname, entry->name)))
            entry->real = NULL;
        entry->unloads = unloads;
    }
    return entry->real;
}

static ftr_any_function find_wrapper(const char *name)
{
    static _Atomic bool missing;
    static void *_Atomic module;
    if (!module && !missing) {
        void *loaded = ftr_module_load("fabric");
        missing = !loaded;
        module = loaded;
    }
    const struct ftr_fabric_export *each =
        module ? ftr_real_dlsym()(module, "ftr_fabric_exports") : NULL;
    while (each && each->name && strcmp(each->name, name) != 0)
        each++;
    return each ? each->wrapper : NULL;
}

ftr_any_function ftr_fabric_route(struct ftr_fabric_entry *entry, struct ftr_via *via)
{
    int saved_errno = errno;
    void *real = current_real(entry);
    if (!real) {
        real = search(entry->name, entry->version);
        entry->unversioned = !real;
        entry->real = real = real ? real : search(entry->name, NULL);
    }
    via->real = (ftr_any_function)real;
    via->abi = entry->unversioned ? 0 : entry->abi;
    if (real && !entry->wrapper && ftr_process_start())
        entry->wrapper = find_wrapper(entry->name);
    errno = saved_errno;
    return real ? entry->wrapper : NULL;
}

static bool is_version_of(const struct ftr_fabric_entry *entry, void *real)
{
    Dl_info info;
    void *library = dladdr(real, &info) ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!library) {
        dlerror();
        return false;
    }
    bool same = ftr_fabric_symbol(library, entry->name, entry->version) == real;
    dlclose(library);
    return same;
}

void *ftr_fabric_substitute(const char *name, const char *version, void *real)
{
    for (struct ftr_fabric_entry *const *each = ftr_fabric_entries; *each; each++) {
        struct ftr_fabric_entry *entry = *each;
        if (strcmp(entry->name, name) != 0 ||
            !(version ? strcmp(entry->version, version) == 0 : is_version_of(entry, real)))
            continue;
        /* An entry forwards to one library. A second copy of libfabric stays untraced. */
        void *known = current_real(entry);
        if (known && known != real)
            break;
        entry->unversioned = false;
        entry->real = real;
        return (void *)entry->stub;
    }
    return real;
}
