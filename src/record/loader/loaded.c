#include "record/loader/loaded.h"

#include <link.h>
#include <string.h>

struct search {
    uintptr_t address;
    struct ftr_loaded *loaded;
};

static void find_build_id(const struct dl_phdr_info *object, const ElfW(Phdr) * segment,
                          struct ftr_loaded *loaded)
{
    size_t round = segment->p_align == 8 ? 7 : 3;
    const uint8_t *notes = (const uint8_t *)(object->dlpi_addr + segment->p_vaddr);
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(notes + at);
        size_t body = (at + sizeof *note + note->n_namesz + round) & ~round;
        if (body + note->n_descsz > segment->p_memsz)
            return;
        if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 &&
            memcmp(note + 1, "GNU", 4) == 0) {
            loaded->build_id = notes + body;
            loaded->build_id_size = note->n_descsz;
        }
        at = (body + note->n_descsz + round) & ~round;
    }
}

static int examine(struct dl_phdr_info *object, size_t size FTR_UNUSED, void *context)
{
    const struct search *search = context;
    const ElfW(Phdr) *end = object->dlpi_phdr + object->dlpi_phnum;
    const ElfW(Phdr) *holder = NULL;
    bool sealed = false;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < end; segment++) {
        if (search->address - object->dlpi_addr - segment->p_vaddr >= segment->p_memsz)
            continue;
        sealed |= segment->p_type == PT_GNU_RELRO;
        if (segment->p_type == PT_LOAD)
            holder = segment;
    }
    if (!holder)
        return 0;
    *search->loaded = (struct ftr_loaded){.base = object->dlpi_addr,
                                          .name = object->dlpi_name,
                                          .exports = ftr_exports_of(object),
                                          .segment = object->dlpi_addr + holder->p_vaddr,
                                          .readable = holder->p_flags & PF_R,
                                          .executable = holder->p_flags & PF_X,
                                          .writable = holder->p_flags & PF_W && !sealed};
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < end; segment++) {
        if (segment->p_type == PT_NOTE)
            find_build_id(object, segment, search->loaded);
        else if (segment->p_type == PT_GNU_EH_FRAME)
            search->loaded->unwind_index = (const uint8_t *)(object->dlpi_addr + segment->p_vaddr);
    }
    return 1;
}

bool ftr_loaded_find(const void *address, struct ftr_loaded *loaded)
{
    struct search search = {(uintptr_t)address, loaded};
    return dl_iterate_phdr(examine, &search);
}

static int read_unloads(struct dl_phdr_info *object, size_t size FTR_UNUSED, void *unloads)
{
    *(uint64_t *)unloads = object->dlpi_subs;
    return 1;
}

uint64_t ftr_loaded_unloads(void)
{
    uint64_t unloads = 0;
    dl_iterate_phdr(read_unloads, &unloads);
    return unloads;
}

struct ftr_exports ftr_exports_around(const void *address)
{
    struct ftr_loaded file = {0};
    ftr_loaded_find(address, &file);
    return file.exports;
}
