/* Sanitizers and allocators call dlsym before they can serve any other call, so until a name is
 * known to be ours, this file uses nothing of the C library but dladdr1. */
#include "fabric/front/loader.h"

#include "fabric/front/entries.h"
#include "front/front.h"
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__clang__) && __clang_major__ >= 14
#define EARLY __attribute__((disable_sanitizer_instrumentation, no_sanitize("address")))
#else
#define EARLY __attribute__((no_sanitize("address", "thread", "undefined")))
#endif

enum {
    HIDDEN_VERSION = 0x8000
};

/* What follows `prefix` in `text`, or NULL if it does not start so. */
EARLY static const char *after(const char *text, const char *prefix)
{
    for (; text && *prefix; prefix++)
        if (*text++ != *prefix)
            return NULL;
    return text;
}

EARLY static const void *dynamic_table(const struct link_map *object, ElfW(Sxword) tag)
{
    for (const ElfW(Dyn) *entry = object->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
        ElfW(Addr) address = entry->d_un.d_ptr;
        if (entry->d_tag == tag) // NOLINTNEXTLINE(performance-no-int-to-ptr)
            return (const void *)(address < object->l_addr ? address + object->l_addr : address);
    }
    return NULL;
}

/* Looks a function up in the object's GNU hash table. */
EARLY static void *function_in(const struct link_map *object, const char *name)
{
    const uint32_t *table = dynamic_table(object, DT_GNU_HASH);
    const ElfW(Sym) *symbols = dynamic_table(object, DT_SYMTAB);
    const char *strings = dynamic_table(object, DT_STRTAB);
    const ElfW(Half) *versions = dynamic_table(object, DT_VERSYM);
    if (!table || !table[0])
        return NULL;
    uint32_t hash = 5381;
    for (const char *at = name; *at; at++)
        hash = hash * 33 + (uint8_t)*at;
    const uint32_t *buckets = table + 4 + table[2] * (sizeof(ElfW(Addr)) / sizeof *table);
    const uint32_t *chain = buckets + table[0];
    for (uint32_t index = buckets[hash % table[0]]; index; index++) {
        const ElfW(Sym) *symbol = &symbols[index];
        const char *rest = after(strings + symbol->st_name, name);
        if (rest && !*rest && symbol->st_shndx != SHN_UNDEF &&
            !(versions && versions[index] & HIDDEN_VERSION))
            return (void *)(object->l_addr + symbol->st_value); // NOLINT(performance-no-int-to-ptr)
        if (chain[index - table[1]] & 1)
            break;
    }
    return NULL;
}

/* What RTLD_NEXT would give, had we a dlsym to ask. */
EARLY static void *next_function(void **cache, const char *name)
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

EARLY ftr_dlsym_function ftr_real_dlsym(void)
{
    static void *cache;
    return (ftr_dlsym_function)next_function(&cache, "dlsym");
}

EARLY ftr_dlvsym_function ftr_real_dlvsym(void)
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
EARLY static bool finds_libfabric(void *library, const char *name, const char *version)
{
    return library != RTLD_NEXT && after(name, "fi_") && ftr_fabric_symbol(library, name, version);
}

EARLY ftr_dlsym_function ftr_choose_dlsym(void *library, const char *name)
{
    if (library != RTLD_DEFAULT && library != RTLD_NEXT)
        ftr_front_notice_new_objects();
    if ((after(name, "MPI_") || after(name, "PMPI_")) && ftr_front_lacks(name))
        return look_past_fitrace;
    return finds_libfabric(library, name, NULL) ? substitute_dlsym : ftr_real_dlsym();
}

EARLY ftr_dlvsym_function ftr_choose_dlvsym(void *library, const char *name, const char *version)
{
    return finds_libfabric(library, name, version) ? substitute_dlvsym : ftr_real_dlvsym();
}
