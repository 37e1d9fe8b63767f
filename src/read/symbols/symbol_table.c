#include "read/symbols/symbol_table.h"

#include <elfutils/libdwfl.h>
#include <gelf.h>
#include <stdlib.h>

/* Of two names for one address, that from the earlier source is taken. */
enum source {
    DEBUG_FILE,
    CODE_FILE,
    MINI_DEBUG_INFO,
};

struct ftr_symbol {
    uint64_t start, size;
    enum source source;
    uint32_t serial;
    uint32_t strings, name; /* a section, and an offset in it or in `mini_names` */
};

static bool add(struct ftr_symbol_table *table, const GElf_Sym *symbol, enum source source,
                uint32_t strings, uint32_t name)
{
    if (GELF_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_shndx == SHN_UNDEF ||
        !symbol->st_size)
        return false;
    FTR_RESERVE(table->symbols, table->capacity, table->count + 1);
    table->symbols[table->count] = (struct ftr_symbol){
        symbol->st_value, symbol->st_size, source, (uint32_t)table->count, strings, name};
    table->count++;
    return true;
}

/* Returns true if the file has MiniDebugInfo. */
static bool add_sections(struct ftr_symbol_table *table, Elf *elf, enum source source)
{
    GElf_Shdr header;
    GElf_Sym symbol;
    size_t names = 0;
    bool has_mini = false;
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL;
         (section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header);) {
        const char *name = elf_strptr(elf, names, header.sh_name);
        has_mini |= name && strcmp(name, ".gnu_debugdata") == 0;
        if (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM)
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        for (int i = 0; data && gelf_getsym(data, i, &symbol); i++)
            add(table, &symbol, source, header.sh_link, symbol.st_name);
    }
    return has_mini;
}

static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *path, const char *link, GElf_Word checksum, char **found)
{
    (void)module, (void)data, (void)name, (void)base, (void)path, (void)link, (void)checksum,
        (void)found;
    return -1;
}

/* Fedora and its kin keep the local symbols of a stripped file in a compressed section. */
static void add_mini_debug_info(struct ftr_symbol_table *table, const char *path)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_debug_file};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_elf(session, path, path, -1, 0, true);
    dwfl_report_end(session, NULL, NULL);
    for (int i = 0, count = dwfl_module_getsymtab(module); i < count; i++) {
        GElf_Sym symbol;
        const char *name = dwfl_module_getsym(module, i, &symbol, NULL);
        if (name && add(table, &symbol, MINI_DEBUG_INFO, 0, (uint32_t)table->mini_names.size))
            ftr_text_add(&table->mini_names, name, strlen(name) + 1);
    }
    dwfl_end(session);
}

/* The name to be taken comes last among those of one address. */
static int by_start(const void *left, const void *right)
{
    const struct ftr_symbol *one = left, *two = right;
    if (one->start != two->start)
        return one->start < two->start ? -1 : 1;
    if (one->source != two->source)
        return one->source > two->source ? -1 : 1;
    return (one->serial < two->serial) - (one->serial > two->serial);
}

static void read_new_files(struct ftr_symbol_table *table, const struct ftr_module *module,
                           const struct ftr_binary *binary)
{
    size_t count = table->count;
    if (binary->debug && !table->has_debug)
        add_sections(table, binary->debug, DEBUG_FILE);
    if (binary->code && !table->has_code && add_sections(table, binary->code, CODE_FILE))
        add_mini_debug_info(table, module->path);
    table->has_debug |= binary->debug != NULL;
    table->has_code |= binary->code != NULL;
    if (table->count > count)
        qsort(table->symbols, table->count, sizeof *table->symbols, by_start);
}

const char *ftr_symbol_table_find(struct ftr_symbol_table *table, const struct ftr_module *module,
                                  const struct ftr_binary *binary, uint64_t address)
{
    read_new_files(table, module, binary);
    size_t started = 0; /* symbols that start at or before the address */
    for (size_t end = table->count; started < end;) {
        size_t middle = started + (end - started) / 2;
        if (table->symbols[middle].start <= address)
            started = middle + 1;
        else
            end = middle;
    }
    const struct ftr_symbol *symbol = started ? &table->symbols[started - 1] : NULL;
    if (!symbol || address - symbol->start >= symbol->size)
        return NULL;
    if (symbol->source == MINI_DEBUG_INFO)
        return table->mini_names.data + symbol->name;
    return elf_strptr(symbol->source == DEBUG_FILE ? binary->debug : binary->code, symbol->strings,
                      symbol->name);
}
