#include "mpi/caller/symbols.h"
#include <elf.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const Elf64_Sym *symbols;
static const char *names;
static size_t symbol_count, names_size;

static bool fits(uint64_t offset, uint64_t length, uint64_t file_size)
{
    return offset <= file_size && length <= file_size - offset;
}

static bool find_table(const char *file, uint64_t size)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    if (!fits(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), size))
        return false;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(file + header->e_shoff);
    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB || table->sh_link >= header->e_shnum)
            continue;
        const Elf64_Shdr *strings = &sections[table->sh_link];
        if (!fits(table->sh_offset, table->sh_size, size) ||
            !fits(strings->sh_offset, strings->sh_size, size))
            return false;
        symbols = (const Elf64_Sym *)(file + table->sh_offset);
        symbol_count = table->sh_size / sizeof *symbols;
        names = file + strings->sh_offset;
        names_size = strings->sh_size;
        return true;
    }
    return false;
}

/* The kernel refuses writes to a running executable, so the mapping stays valid. */
static void map_executable(void)
{
    struct stat status;
    int descriptor = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    void *file = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (file != MAP_FAILED && !find_table(file, size))
        munmap(file, size);
}

const char *ftr_executable_function_at(uintptr_t address)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_executable);
    for (size_t i = 0; i < symbol_count; i++)
        if (address - symbols[i].st_value < symbols[i].st_size &&
            ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC && symbols[i].st_name < names_size)
            return names + symbols[i].st_name;
    return NULL;
}
