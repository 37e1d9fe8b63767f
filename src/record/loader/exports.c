#include "record/loader/exports.h"

#include <stddef.h>

enum {
    HIDDEN_VERSION = 0x8000
};

struct ftr_exports ftr_exports_of(const struct dl_phdr_info *file)
{
    struct ftr_exports exports = {.base = file->dlpi_addr};
    for (size_t i = 0; i < file->dlpi_phnum; i++)
        if (file->dlpi_phdr[i].p_type == PT_DYNAMIC)
            exports.dynamic = (const ElfW(Dyn) *)(file->dlpi_addr + file->dlpi_phdr[i].p_vaddr);
    return exports;
}

FTR_EARLY const void *ftr_dynamic_table(struct ftr_exports file, ElfW(Sxword) tag)
{
    for (const ElfW(Dyn) *entry = file.dynamic; entry && entry->d_tag != DT_NULL; entry++) {
        /* The loader adds the base to these, unless the section is read-only. */
        uintptr_t address = entry->d_un.d_ptr;
        if (entry->d_tag == tag)
            return (const void *)(address < file.base ? address + file.base : address);
    }
    return NULL;
}

/* A file has a GNU hash table, a System V one, or both. */
struct tables {
    const ElfW(Sym) * symbols;
    const char *strings;
    const ElfW(Half) * versions;
    const uint32_t *buckets, *chains; /* `chains` is indexed as `symbols` is */
    uint32_t bucket_count;
    bool is_gnu;
};

FTR_EARLY static bool find_tables(struct ftr_exports file, struct tables *tables)
{
    const uint32_t *gnu = ftr_dynamic_table(file, DT_GNU_HASH);
    const uint32_t *header = gnu ? gnu : ftr_dynamic_table(file, DT_HASH);
    if (!header || !header[0])
        return false;
    tables->symbols = ftr_dynamic_table(file, DT_SYMTAB);
    tables->strings = ftr_dynamic_table(file, DT_STRTAB);
    tables->versions = ftr_dynamic_table(file, DT_VERSYM);
    tables->is_gnu = gnu;
    tables->bucket_count = header[0];
    tables->buckets = gnu ? gnu + 4 + gnu[2] * (sizeof(ElfW(Addr)) / sizeof *gnu) : header + 2;
    tables->chains = tables->buckets + header[0] - (gnu ? gnu[1] : 0);
    return true;
}

FTR_EARLY static uint32_t first_in_chain(const struct tables *tables, const char *name)
{
    uint32_t hash = tables->is_gnu ? 5381 : 0;
    for (; *name; name++) {
        hash = hash * (tables->is_gnu ? 33 : 16) + (uint8_t)*name;
        if (!tables->is_gnu)
            hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
    }
    return tables->buckets[hash % tables->bucket_count];
}

FTR_EARLY static uint32_t next_in_chain(const struct tables *tables, uint32_t index)
{
    if (tables->is_gnu)
        return tables->chains[index] & 1 ? 0 : index + 1;
    return tables->chains[index];
}

FTR_EARLY bool ftr_is_same_name(const char *one, const char *other)
{
    for (; *one == *other; one++, other++)
        if (!*one)
            return true;
    return false;
}

FTR_EARLY void *ftr_export_named(struct ftr_exports file, const char *name)
{
    struct tables tables;
    if (!find_tables(file, &tables))
        return NULL;
    for (uint32_t i = first_in_chain(&tables, name); i; i = next_in_chain(&tables, i)) {
        const ElfW(Sym) *symbol = &tables.symbols[i];
        if (symbol->st_shndx != SHN_UNDEF &&
            ftr_is_same_name(tables.strings + symbol->st_name, name) &&
            !(tables.versions && tables.versions[i] & HIDDEN_VERSION))
            return (void *)(file.base + symbol->st_value);
    }
    return NULL;
}

const char *ftr_export_holding(struct ftr_exports file, const void *address)
{
    struct tables tables;
    if (!find_tables(file, &tables))
        return NULL;
    for (uint32_t bucket = 0; bucket < tables.bucket_count; bucket++) {
        for (uint32_t i = tables.buckets[bucket]; i; i = next_in_chain(&tables, i)) {
            const ElfW(Sym) *symbol = &tables.symbols[i];
            if ((uintptr_t)address - file.base - symbol->st_value < symbol->st_size &&
                symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) != STT_TLS)
                return tables.strings + symbol->st_name;
        }
    }
    return NULL;
}

struct name_search {
    const char *name;
    void *found;
};

static int look_for_name(struct dl_phdr_info *file, size_t size FTR_UNUSED, void *data)
{
    struct name_search *search = data;
    struct ftr_exports exports = ftr_exports_of(file);
    if (exports.dynamic != _DYNAMIC)
        search->found = ftr_export_named(exports, search->name);
    return search->found != NULL;
}

void *ftr_export_anywhere(const char *name)
{
    struct name_search search = {.name = name};
    dl_iterate_phdr(look_for_name, &search);
    return search.found;
}
