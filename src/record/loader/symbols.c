#include "record/loader/symbols.h"

#include "base/io.h"
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A mapped part of a file. All zeros stand for a part that cannot be read. */
struct range {
    const void *bytes;
    size_t size, skipped; /* the mapping starts `skipped` bytes earlier, on a page boundary */
};

struct table {
    struct range symbols, strings;
};

static struct range map_range(int file, uint64_t offset, uint64_t size, size_t alignment)
{
    struct stat status;
    if (offset % alignment || fstat(file, &status) != 0 || offset > (uint64_t)status.st_size ||
        size > (uint64_t)status.st_size - offset)
        return (struct range){0};
    size_t skipped = offset % (size_t)sysconf(_SC_PAGESIZE);
    char *pages =
        mmap(NULL, skipped + size, PROT_READ, MAP_PRIVATE, file, (off_t)(offset - skipped));
    return pages == MAP_FAILED ? (struct range){0} : (struct range){pages + skipped, size, skipped};
}

static void unmap_range(struct range range)
{
    if (range.bytes)
        munmap((char *)range.bytes - range.skipped, range.skipped + range.size);
}

/* A library may have been rebuilt since it was loaded. Its program headers then differ. */
static bool is_as_loaded(int file, const ElfW(Ehdr) * header, const struct dl_phdr_info *loaded)
{
    struct range segments =
        map_range(file, header->e_phoff, loaded->dlpi_phnum * sizeof(ElfW(Phdr)), 1);
    bool same = segments.bytes && memcmp(segments.bytes, loaded->dlpi_phdr, segments.size) == 0;
    unmap_range(segments);
    return same;
}

/* The table is empty if the file has none, or if `loaded` is given and the file is no longer it. */
static struct table map_table(const char *path, const struct dl_phdr_info *loaded)
{
    struct table table = {0};
    struct range headers = {0};
    ElfW(Ehdr) header;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return table;
    if (ftr_read_at(file, &header, sizeof header, 0) == sizeof header &&
        (!loaded || is_as_loaded(file, &header, loaded)))
        headers = map_range(file, header.e_shoff, header.e_shnum * sizeof(ElfW(Shdr)), 8);
    const ElfW(Shdr) *sections = headers.bytes;
    for (size_t i = 0, count = headers.size / sizeof *sections; i < count; i++) {
        if (sections[i].sh_type != SHT_SYMTAB || sections[i].sh_link >= count)
            continue;
        const ElfW(Shdr) *strings = &sections[sections[i].sh_link];
        table.symbols = map_range(file, sections[i].sh_offset, sections[i].sh_size, 8);
        table.strings = map_range(file, strings->sh_offset, strings->sh_size, 1);
        break;
    }
    unmap_range(headers);
    close(file);
    return table;
}

/* NULL if the name does not lie wholly within the table's strings. */
static const char *name_of(const struct table *table, const ElfW(Sym) * symbol)
{
    const char *strings = table->strings.bytes;
    size_t size = table->strings.size, at = symbol->st_name;
    return at < size && memchr(strings + at, '\0', size - at) ? strings + at : NULL;
}

static bool is_in_data(const struct dl_phdr_info *loaded, const ElfW(Sym) * symbol)
{
    for (const ElfW(Phdr) *at = loaded->dlpi_phdr; at < loaded->dlpi_phdr + loaded->dlpi_phnum;
         at++)
        if (at->p_type == PT_LOAD && (at->p_flags & PF_W) && at->p_memsz >= symbol->st_size &&
            symbol->st_value - at->p_vaddr <= at->p_memsz - symbol->st_size)
            return true;
    return false;
}

struct search {
    const char *const *names;
    const void **addresses;
    size_t count, size;
};

static int search_file(struct dl_phdr_info *loaded, size_t size FTR_UNUSED, void *context)
{
    struct search *search = context;
    const char *path = *loaded->dlpi_name ? loaded->dlpi_name : "/proc/self/exe";
    struct table table = strchr(path, '/') ? map_table(path, loaded) : (struct table){0};
    memset((void *)search->addresses, 0, search->count * sizeof *search->addresses);
    const ElfW(Sym) *symbol = table.symbols.bytes;
    for (size_t left = table.symbols.size / sizeof *symbol; left--; symbol++) {
        if (ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT || symbol->st_size != search->size ||
            !is_in_data(loaded, symbol))
            continue;
        const char *name = name_of(&table, symbol);
        for (size_t i = 0; name && i < search->count; i++)
            if (strcmp(name, search->names[i]) == 0)
                // NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds addresses
                search->addresses[i] = (const void *)(loaded->dlpi_addr + symbol->st_value);
    }
    unmap_range(table.symbols);
    unmap_range(table.strings);
    return search->addresses[0] != NULL;
}

void ftr_find_variables(const char *const *names, const void **addresses, size_t count, size_t size)
{
    dl_iterate_phdr(search_file, &(struct search){names, addresses, count, size});
}

static struct table executable;

/* The kernel refuses writes to a running executable, so this mapping stays valid. */
static void map_executable(void)
{
    executable = map_table("/proc/self/exe", NULL);
}

const char *ftr_executable_function_at(uintptr_t address)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_executable);
    const ElfW(Sym) *symbol = executable.symbols.bytes;
    for (size_t left = executable.symbols.size / sizeof *symbol; left--; symbol++)
        if (address - symbol->st_value < symbol->st_size &&
            ELF64_ST_TYPE(symbol->st_info) == STT_FUNC)
            return name_of(&executable, symbol);
    return NULL;
}
