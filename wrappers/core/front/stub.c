#include "core/front/stub.h"

#include "core/front/real_dlsym.h"
#include "record/loader/loaded.h"
#include "record/loader/module.h"
#include "record/process.h"
#include <dlfcn.h>
#include <string.h>

extern FTR_LOCAL struct ftr_stub *const stubs[] __asm__("__start_ftr_stubs");
extern FTR_LOCAL struct ftr_stub *const stubs_end[] __asm__("__stop_ftr_stubs");

_Atomic unsigned long ftr_file_changes = 1;

static void *find_real(const char *name, const char *version)
{
    void *scope = ftr_lookup_scope(name, version, NULL);
    void *real = scope ? ftr_real_symbol(scope, name, version) : NULL;
    if (scope && scope != RTLD_NEXT)
        dlclose(scope);
    return real;
}

/* dladdr() knows every version of a name, but waits while another thread runs a constructor. */
static bool is_function_named(void *code, const char *name)
{
    struct ftr_loaded file;
    if (ftr_loaded_find(code, &file) && ftr_export_named(file.exports, name) == code)
        return true;
    Dl_info info;
    return dladdr(code, &info) && info.dli_saddr == code && info.dli_sname &&
           strstr(info.dli_sname, name);
}

/* The stub's real function, unless its library has gone. */
static void *current_real(struct ftr_stub *stub)
{
    unsigned long long unloads = ftr_load_counts().unloads;
    if (stub->unloads != unloads) {
        void *real = stub->real;
        if (real && !is_function_named(real, stub->name))
            stub->real = NULL;
        stub->unloads = unloads;
    }
    return stub->real;
}

static ftr_any_function find_wrapper(struct ftr_stub_module *module, const char *name)
{
    if (!module->handle && !module->missing) {
        void *loaded = ftr_module_load(module->name);
        module->missing = !loaded;
        module->handle = loaded;
    }
    const struct ftr_wrapper *each =
        module->handle ? ftr_real_dlsym()(module->handle, "ftr_wrappers") : NULL;
    while (each && each->name && strcmp(each->name, name) != 0)
        each++;
    return each ? each->wrapper : NULL;
}

/* A lookup waits while another thread runs a constructor, which may in turn wait for this thread.
 * So the first call of a layer looks up the functions of all later ones. */
static void resolve_others(const struct ftr_stub *first)
{
    unsigned long long unloads = ftr_load_counts().unloads;
    void *scope = ftr_lookup_scope(first->name, NULL, NULL);
    for (struct ftr_stub *const *each = stubs; scope && each != stubs_end; each++) {
        struct ftr_stub *stub = *each;
        if (stub->module != first->module || stub->version || stub->real)
            continue;
        stub->real = ftr_lookup_next(scope, stub->name);
        stub->unloads = unloads;
        if (first->wrapper)
            stub->wrapper = find_wrapper(stub->module, stub->name);
    }
    if (scope && scope != RTLD_NEXT)
        dlclose(scope);
}

ftr_any_function ftr_stub_resolve_slowly(struct ftr_stub *stub, struct ftr_target *target)
{
    int saved_errno = errno;
    unsigned long changes = ftr_file_changes;
    void *real = current_real(stub);
    bool is_new = !real;
    if (is_new) {
        real = find_real(stub->name, stub->version);
        stub->real_version = real ? stub->version_number : 0;
        stub->real = real = real ? real : find_real(stub->name, NULL);
    }
    target->real = (ftr_any_function)real;
    target->version = stub->real_version;
    if (real && !stub->wrapper && ftr_process_start())
        stub->wrapper = find_wrapper(stub->module, stub->name);
    if (real && is_new && !stub->version)
        resolve_others(stub);
    /* A call from within the start of the trace has no wrapper yet, but the next may. */
    if (real && (stub->wrapper || stub->module->missing || ftr_tracing == FTR_TRACING_OFF))
        stub->checked = changes;
    errno = saved_errno;
    return real ? stub->wrapper : NULL;
}

FTR_EARLY bool ftr_stub_exists(const char *name)
{
    for (struct ftr_stub *const *each = stubs; each != stubs_end; each++)
        if (ftr_is_same_name((*each)->name, name))
            return true;
    return false;
}

/* Whether `real` is the function at the stub's own version. */
static bool stands_for(const struct ftr_stub *stub, const char *version, void *real)
{
    if (version)
        return stub->version && strcmp(stub->version, version) == 0;
    struct ftr_loaded file;
    void *library = ftr_loaded_find(real, &file) ? ftr_open_loaded(file.name) : NULL;
    bool same = library && ftr_real_symbol(library, stub->name, stub->version) == real;
    if (library)
        dlclose(library);
    return same;
}

void *ftr_stub_in_place_of(const char *name, const char *version, void *real)
{
    for (struct ftr_stub *const *each = stubs; each != stubs_end; each++) {
        struct ftr_stub *stub = *each;
        if (strcmp(stub->name, name) != 0 || !stands_for(stub, version, real))
            continue;
        /* A stub forwards to one library. A second copy of it stays untraced. */
        void *known = current_real(stub);
        if (known && known != real)
            break;
        stub->real_version = stub->version_number;
        stub->real = real;
        return (void *)stub->code;
    }
    return real;
}
