#include "record/loader/variables.h"

#include "base/io.h"
#include "base/memory.h"
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct search {
    const char *const *names;
    const void **addresses;
    size_t count, size;
};

struct section {
    const char *bytes; /* NULL if it cannot be read */
    size_t size, skipped;
};

static struct section map_section(int file, const ElfW(Shdr) * header)
{
    struct stat status;
    if (fstat(file, &status) != 0 || header->sh_offset > (uint64_t)status.st_size ||
        header->sh_size > (uint64_t)status.st_size - header->sh_offset)
        return (struct section){0};
    size_t skipped = header->sh_offset % (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, skipped + header->sh_size, PROT_READ, MAP_PRIVATE, file,
                       (off_t)(header->sh_offset - skipped));
    return pages == MAP_FAILED ? (struct section){0}
                               : (struct section){pages + skipped, header->sh_size, skipped};
}

static void unmap_section(struct section section)
{
    if (section.bytes)
        munmap((char *)section.bytes - section.skipped, section.skipped + section.size);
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

static void scan(struct search *search, const struct dl_phdr_info *loaded, struct section symbols,
                 struct section strings)
{
    for (size_t at = 0; at + sizeof(ElfW(Sym)) <= symbols.size; at += sizeof(ElfW(Sym))) {
        ElfW(Sym) symbol;
        memcpy(&symbol, symbols.bytes + at, sizeof symbol);
        if (ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT || symbol.st_size != search->size ||
            symbol.st_name >= strings.size || !is_in_data(loaded, &symbol))
            continue;
        for (size_t i = 0; i < search->count; i++) {
            size_t size = strlen(search->names[i]) + 1;
            if (size <= strings.size - symbol.st_name &&
                memcmp(strings.bytes + symbol.st_name, search->names[i], size) == 0)
                // NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds addresses
                search->addresses[i] = (const void *)(loaded->dlpi_addr + symbol.st_value);
        }
    }
}

/* A library may have been rebuilt since it was loaded. */
static bool is_as_loaded(int file, const ElfW(Ehdr) * header, const struct dl_phdr_info *loaded)
{
    size_t size = loaded->dlpi_phnum * sizeof(ElfW(Phdr));
    void *segments = ftr_alloc(1, size);
    bool same = ftr_read_at(file, segments, size, header->e_phoff) == size &&
                memcmp(segments, loaded->dlpi_phdr, size) == 0;
    free(segments);
    return same;
}

static void search_file(struct search *search, const struct dl_phdr_info *loaded, int file)
{
    ElfW(Ehdr) header;
    if (ftr_read_at(file, &header, sizeof header, 0) != sizeof header ||
        !is_as_loaded(file, &header, loaded))
        return;
    ElfW(Shdr) *sections = ftr_alloc(header.e_shnum + 1, sizeof *sections);
    size_t count = ftr_read_at(file, sections, header.e_shnum * sizeof *sections, header.e_shoff) /
                   sizeof *sections;
    for (size_t i = 0; i < count; i++) {
        if (sections[i].sh_type != SHT_SYMTAB || sections[i].sh_link >= count)
            continue;
        struct section symbols = map_section(file, &sections[i]);
        struct section strings = map_section(file, &sections[sections[i].sh_link]);
        scan(search, loaded, symbols, strings);
        unmap_section(symbols);
        unmap_section(strings);
    }
    free(sections);
}

static int visit(struct dl_phdr_info *loaded, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    const char *path = *loaded->dlpi_name ? loaded->dlpi_name : "/proc/self/exe";
    int file = strchr(path, '/') ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    memset((void *)search->addresses, 0, search->count * sizeof *search->addresses);
    if (file >= 0) {
        search_file(search, loaded, file);
        close(file);
    }
    return search->addresses[0] != NULL;
}

void ftr_find_variables(const char *const *names, const void **addresses, size_t count, size_t size)
{
    dl_iterate_phdr(visit, &(struct search){names, addresses, count, size});
}
