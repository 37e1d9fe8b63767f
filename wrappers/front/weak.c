#include "front/weak.h"
#include "front/slots.h"
#include <link.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __aarch64__
enum {
    GOT_ENTRY = R_AARCH64_GLOB_DAT,
    DATA_POINTER = R_AARCH64_ABS64
};
#else
enum {
    GOT_ENTRY = R_X86_64_GLOB_DAT,
    DATA_POINTER = R_X86_64_64
};
#endif

struct relocations {
    const Elf64_Sym *symbols;
    const Elf64_Rela *entries;
    size_t first_symbolic, count;
};

static const Elf64_Phdr *segment_of_type(const struct dl_phdr_info *info, Elf64_Word type)
{
    for (size_t i = 0; i < info->dlpi_phnum; i++)
        if (info->dlpi_phdr[i].p_type == type)
            return &info->dlpi_phdr[i];
    return NULL;
}

static struct relocations relocations_of(const struct dl_phdr_info *info)
{
    struct relocations found = {0};
    const Elf64_Phdr *dynamic = segment_of_type(info, PT_DYNAMIC);
    if (!dynamic)
        return found;
    for (const Elf64_Dyn *entry = (const Elf64_Dyn *)(info->dlpi_addr + dynamic->p_vaddr);
         entry->d_tag != DT_NULL; entry++) {
        /* The loader adds the base to these, unless the section is read-only. */
        uintptr_t address = entry->d_un.d_ptr;
        if (address < info->dlpi_addr)
            address += info->dlpi_addr;
        if (entry->d_tag == DT_SYMTAB)
            found.symbols = (const Elf64_Sym *)address;
        else if (entry->d_tag == DT_RELA)
            found.entries = (const Elf64_Rela *)address;
        else if (entry->d_tag == DT_RELASZ)
            found.count = entry->d_un.d_val / sizeof(Elf64_Rela);
        else if (entry->d_tag == DT_RELACOUNT)
            found.first_symbolic = entry->d_un.d_val;
    }
    return found.symbols && found.entries ? found : (struct relocations){0};
}

static bool is_weak_reference(const struct relocations *relocations, const Elf64_Rela *entry)
{
    Elf64_Xword type = ELF64_R_TYPE(entry->r_info);
    if (type != GOT_ENTRY && type != DATA_POINTER)
        return false;
    const Elf64_Sym *symbol = &relocations->symbols[ELF64_R_SYM(entry->r_info)];
    return ELF64_ST_BIND(symbol->st_info) == STB_WEAK && symbol->st_shndx == SHN_UNDEF;
}

static bool in_writable_segment(const struct dl_phdr_info *info, Elf64_Addr offset)
{
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &info->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && offset - segment->p_vaddr < segment->p_memsz)
            return segment->p_flags & PF_W;
    }
    return false;
}

/* The loader has made the whole pages of the RELRO segment read-only. */
static void clear_reference(const struct dl_phdr_info *info, void **reference)
{
    size_t page_size = (size_t)getpagesize();
    uintptr_t page = (uintptr_t)reference & -page_size;
    const Elf64_Phdr *relro = segment_of_type(info, PT_GNU_RELRO);
    uintptr_t start = relro ? info->dlpi_addr + relro->p_vaddr : 0;
    bool read_only =
        relro && page >= (start & -page_size) && page < ((start + relro->p_memsz) & -page_size);
    if (read_only && mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) != 0)
        return;
    *reference = NULL;
    if (read_only)
        (void)mprotect((void *)page, page_size, PROT_READ);
}

/* Without `defined`, stops at the first reference and changes nothing. */
static int visit_object(struct dl_phdr_info *info, size_t size, void *defined)
{
    (void)size;
    struct relocations relocations = relocations_of(info);
    for (size_t i = relocations.first_symbolic; i < relocations.count; i++) {
        const Elf64_Rela *entry = &relocations.entries[i];
        if (!is_weak_reference(&relocations, entry))
            continue;
        void **reference = (void **)(info->dlpi_addr + entry->r_offset);
        int slot = ftr_slot_at(*reference);
        if (slot < 0)
            continue;
        if (!defined)
            return 1;
        if (!((const bool *)defined)[slot] && in_writable_segment(info, entry->r_offset))
            clear_reference(info, reference);
    }
    return 0;
}

bool ftr_weak_references_exist(void)
{
    return dl_iterate_phdr(visit_object, NULL);
}

void ftr_weak_references_clear(const bool *defined)
{
    dl_iterate_phdr(visit_object, (void *)defined);
}
