#include "core/front/references.h"
#include <sys/mman.h>
#include <unistd.h>

#ifdef __aarch64__
enum {
    GOT_ENTRY = R_AARCH64_GLOB_DAT,
    PLT_ENTRY = R_AARCH64_JUMP_SLOT,
    DATA_POINTER = R_AARCH64_ABS64
};
#else
enum {
    GOT_ENTRY = R_X86_64_GLOB_DAT,
    PLT_ENTRY = R_X86_64_JUMP_SLOT,
    DATA_POINTER = R_X86_64_64
};
#endif

struct visitor {
    struct ftr_exports file;
    void (*visit)(const struct ftr_reference *reference, void *context);
    void *context;
};

static size_t dynamic_number(struct ftr_exports file, Elf64_Sxword tag)
{
    for (const Elf64_Dyn *entry = file.dynamic; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

static void visit_table(const struct visitor *visitor, const struct dl_phdr_info *info,
                        Elf64_Sxword table_tag, Elf64_Sxword size_tag, size_t first)
{
    const Elf64_Sym *symbols = ftr_dynamic_table(visitor->file, DT_SYMTAB);
    const char *strings = ftr_dynamic_table(visitor->file, DT_STRTAB);
    const Elf64_Rela *entries = ftr_dynamic_table(visitor->file, table_tag);
    size_t count = dynamic_number(visitor->file, size_tag) / sizeof *entries;
    for (size_t i = first; symbols && entries && i < count; i++) {
        Elf64_Xword type = ELF64_R_TYPE(entries[i].r_info);
        if (type != GOT_ENTRY && type != PLT_ENTRY && type != DATA_POINTER)
            continue;
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(entries[i].r_info)];
        const struct ftr_reference reference = {
            .file = info,
            .name = strings + symbol->st_name,
            .pointer = (void **)(info->dlpi_addr + entries[i].r_offset),
            .is_optional = type != PLT_ENTRY && ELF64_ST_BIND(symbol->st_info) == STB_WEAK &&
                           symbol->st_shndx == SHN_UNDEF};
        visitor->visit(&reference, visitor->context);
    }
}

/* Within dl_iterate_phdr() the file stays loaded, and no other thread changes its protection. */
static int visit_file(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    const struct visitor *visitor = data;
    if (ftr_exports_of(info).dynamic != visitor->file.dynamic)
        return 0;
    visit_table(visitor, info, DT_RELA, DT_RELASZ, dynamic_number(visitor->file, DT_RELACOUNT));
    visit_table(visitor, info, DT_JMPREL, DT_PLTRELSZ, 0);
    return 1;
}

void ftr_references_visit(struct ftr_exports file,
                          void (*visit)(const struct ftr_reference *reference, void *context),
                          void *context)
{
    if (file.dynamic)
        dl_iterate_phdr(visit_file, &(struct visitor){file, visit, context});
}

bool ftr_reference_set(const struct ftr_reference *reference, void *target)
{
    const struct dl_phdr_info *file = reference->file;
    size_t page_size = (size_t)getpagesize();
    uintptr_t address = (uintptr_t)reference->pointer;
    uintptr_t page = address & -page_size;
    bool writable = false;
    bool sealed = false; /* the loader has made the whole pages of the RELRO segment read-only */
    for (size_t i = 0; i < file->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &file->dlpi_phdr[i];
        uintptr_t start = file->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && address - start < segment->p_memsz)
            writable = segment->p_flags & PF_W;
        if (segment->p_type == PT_GNU_RELRO)
            sealed =
                page >= (start & -page_size) && page < ((start + segment->p_memsz) & -page_size);
    }
    if (!writable || (sealed && mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) != 0))
        return false;
    __atomic_store_n(reference->pointer, target, __ATOMIC_RELEASE);
    if (sealed)
        (void)mprotect((void *)page, page_size, PROT_READ);
    return true;
}
