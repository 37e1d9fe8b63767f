#include "read/symbols/binary.h"

#include "base/io.h"
#include "base/text.h"
#include <dlfcn.h>
#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 5
};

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

/* Closes the descriptor, which may be negative. */
static Elf *map_file(int descriptor, uint64_t largest, struct stat *status)
{
    if (descriptor < 0)
        return NULL;
    Elf *elf = fstat(descriptor, status) == 0 && (uint64_t)status->st_size <= largest
                   ? elf_begin(descriptor, ELF_C_READ_MMAP, NULL)
                   : NULL;
    if (elf && (elf_kind(elf) != ELF_K_ELF || elf_cntl(elf, ELF_C_FDREAD) != 0)) {
        elf_end(elf);
        elf = NULL;
    }
    close(descriptor);
    return elf;
}

static Elf *map_same_build(int descriptor, const struct ftr_module *module, uint64_t largest)
{
    struct stat status;
    Elf *elf = map_file(descriptor, largest, &status);
    if (elf && !is_same_build(elf, &status, module)) {
        elf_end(elf);
        return NULL;
    }
    return elf;
}

static Elf *open_same_build(const char *path, const struct ftr_module *module, uint64_t largest)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return map_same_build(open(path, O_RDONLY | O_CLOEXEC), module, largest);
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
        /* The system's debug files are compressed, and unpacking one grows the heap for good. */
        bool too_dear = largest != UINT64_MAX && strstr(paths[i], "/usr/lib/debug") == paths[i];
        if (!debug && !too_dear && strcmp(paths[i], module->path) != 0)
            debug = open_same_build(paths[i], module, largest);
        free(paths[i]);
    }
    return debug;
}

/* Without a build id, the link's checksum shows that the debug file belongs to the code. libdw
 * would also ask debuginfod's servers about a file that has a build id. */
static Elf *open_linked_file(const struct ftr_module *module, Elf *code, uint64_t largest)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
    const void *build_id;
    GElf_Word checksum;
    const char *path = module->path, *link = code ? dwelf_elf_gnu_debuglink(code, &checksum) : NULL;
    if (!link || dwelf_elf_gnu_build_id(code, &build_id) > 0)
        return NULL;
    Dwfl *session = dwfl_begin(&callbacks);
    char *found = NULL;
    int descriptor = dwfl_standard_find_debuginfo(dwfl_report_elf(session, path, path, -1, 0, true),
                                                  NULL, path, 0, path, link, checksum, &found);
    free(found);
    dwfl_end(session);
    struct stat status;
    return map_file(descriptor, largest, &status);
}

/* Returns a descriptor, or a negative number. A `size` of 0 means that the build id is in hex. */
static int download(const void *build_id, int size, bool *uses_servers)
{
    /* Loaded on demand, as libdw does it: it brings curl and TLS with it. */
    static void *client;
    static int (*find)(void *client, const void *build_id, int size, char **path);
    void *library = client ? NULL : dlopen("libdebuginfod.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (library) {
        void *(*begin)(void);
        *(void **)&begin = dlsym(library, "debuginfod_begin");
        *(void **)&find = dlsym(library, "debuginfod_find_debuginfo");
        client = begin();
    }
    time_t start = time(NULL);
    int descriptor = client ? find(client, build_id, size, NULL) : -1;
    /* A server that cannot be reached would hold up the command once more for each file. */
    if (!client || (descriptor < 0 && time(NULL) - start > PATIENCE_SECONDS))
        *uses_servers = false;
    return descriptor;
}

/* The debug files of one package often share a file, which has the names of their functions. */
static void download_shared_file(struct ftr_binary *binary, uint64_t largest, bool *uses_servers)
{
    const char *path;
    const void *build_id;
    struct stat status;
    ssize_t size = dwelf_dwarf_gnu_debugaltlink(binary->dwarf, &path, &build_id);
    if (size <= 0 || dwarf_getalt(binary->dwarf))
        return;
    binary->shared = map_file(download(build_id, (int)size, uses_servers), largest, &status);
    binary->shared_dwarf =
        binary->shared ? dwarf_begin_elf(binary->shared, DWARF_C_READ, NULL) : NULL;
    if (binary->shared_dwarf)
        dwarf_setalt(binary->dwarf, binary->shared_dwarf);
}

struct ftr_binary ftr_binary_open(const struct ftr_module *module, uint64_t largest,
                                  bool *uses_servers)
{
    if (module->is_packed)
        return (struct ftr_binary){0};
    elf_version(EV_CURRENT);
    struct ftr_binary binary = {.code = open_same_build(module->path, module, largest)};
    if (binary.code)
        binary.dwarf = dwarf_begin_elf(binary.code, DWARF_C_READ, NULL);
    if (binary.dwarf)
        return binary;
    bool has_build_id = strlen(module->build_id) > 2;
    binary.debug = has_build_id ? open_debug_file(module, binary.code, largest)
                                : open_linked_file(module, binary.code, largest);
    if (!binary.debug && has_build_id && *uses_servers)
        binary.debug = map_same_build(download(module->build_id, 0, uses_servers), module, largest);
    if (binary.debug)
        binary.dwarf = dwarf_begin_elf(binary.debug, DWARF_C_READ, NULL);
    if (binary.dwarf && *uses_servers)
        download_shared_file(&binary, largest, uses_servers);
    return binary;
}

void ftr_binary_close(struct ftr_binary *binary)
{
    dwarf_end(binary->dwarf);
    dwarf_end(binary->shared_dwarf);
    elf_end(binary->shared);
    elf_end(binary->debug);
    elf_end(binary->code);
    *binary = (struct ftr_binary){0};
}
