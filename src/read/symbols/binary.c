#include "read/symbols/binary.h"

#include "base/io.h"
#include "base/text.h"
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_same_build(Elf *elf, const struct stat *status, const struct ftr_module *module)
{
    if (!module->build_id[0])
        return (uint64_t)status->st_size == module->size && ftr_file_mtime(status) == module->mtime;
    const void *bytes;
    struct ftr_text hex = {0};
    ssize_t size = dwelf_elf_gnu_build_id(elf, &bytes);
    if (size > 0)
        ftr_text_hex(&hex, bytes, (size_t)size);
    bool same = strcmp(ftr_text_string(&hex), module->build_id) == 0;
    ftr_text_free(&hex);
    return same;
}

static Elf *open_same_build(const char *path, const struct ftr_module *module, uint64_t largest)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (uint64_t)status.st_size > largest)
        return NULL;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    if (elf && (elf_kind(elf) != ELF_K_ELF || elf_cntl(elf, ELF_C_FDREAD) != 0 ||
                !is_same_build(elf, &status, module))) {
        elf_end(elf);
        elf = NULL;
    }
    close(descriptor);
    return elf;
}

/* The places that gdb tries, and MODULE.debug. */
static Elf *open_debug_file(const struct ftr_module *module, Elf *code, uint64_t largest)
{
    GElf_Word checksum;
    const char *link = code ? dwelf_elf_gnu_debuglink(code, &checksum) : NULL;
    const char *name = basename(module->path);
    int folder = (int)(name - module->path);
    link = link ? link : name;
    char *paths[] = {
        ftr_format("/usr/lib/debug/.build-id/%.2s/%s.debug", module->build_id,
                   module->build_id + 2),
        ftr_format("%s.debug", module->path),
        ftr_format("%.*s.debug/%s", folder, module->path, link),
        ftr_format("/usr/lib/debug%.*s%s", folder, module->path, link),
        ftr_format("%.*s%s", folder, module->path, link),
    };
    Elf *debug = NULL;
    for (size_t i = 0; i < FTR_COUNT(paths); i++) {
        if (!debug && strcmp(paths[i], module->path) != 0)
            debug = open_same_build(paths[i], module, largest);
        free(paths[i]);
    }
    return debug;
}

struct ftr_binary ftr_binary_open(const struct ftr_module *module, uint64_t largest)
{
    elf_version(EV_CURRENT);
    struct ftr_binary binary = {.code = open_same_build(module->path, module, largest)};
    if (binary.code)
        binary.dwarf = dwarf_begin_elf(binary.code, DWARF_C_READ, NULL);
    if (!binary.dwarf && strlen(module->build_id) > 2)
        binary.debug = open_debug_file(module, binary.code, largest);
    if (binary.debug)
        binary.dwarf = dwarf_begin_elf(binary.debug, DWARF_C_READ, NULL);
    return binary;
}

void ftr_binary_close(struct ftr_binary *binary)
{
    dwarf_end(binary->dwarf);
    elf_end(binary->debug);
    elf_end(binary->code);
    *binary = (struct ftr_binary){0};
}
