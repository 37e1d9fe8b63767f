#include "fabric/segment.h"

#include <link.h>

struct search {
    uintptr_t address;
    struct ftr_segment found;
};

static int search_file(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    bool sealed = false;
    for (unsigned i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &file->dlpi_phdr[i];
        uintptr_t start = file->dlpi_addr + header->p_vaddr;
        if (search->address - start >= header->p_memsz)
            continue;
        sealed |= header->p_type == PT_GNU_RELRO;
        if (header->p_type == PT_LOAD)
            search->found = (struct ftr_segment){start,
                                                 start + header->p_memsz,
                                                 file->dlpi_name,
                                                 header->p_flags & PF_R,
                                                 header->p_flags & PF_W,
                                                 header->p_flags & PF_X};
    }
    search->found.writable &= !sealed;
    return search->found.end != 0;
}

struct ftr_segment ftr_segment_of(const void *address)
{
    struct search search = {(uintptr_t)address, {.file = ""}};
    dl_iterate_phdr(search_file, &search);
    return search.found;
}
