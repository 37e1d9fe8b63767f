#include "mpi/caller_code.h"
#include "mpi/caller_names.h"
#include "mpi/caller_symbols.h"
#include "record/exports.h"
#include "record/thread.h"
#include <ctype.h>
#include <link.h>
#include <string.h>

struct module {
    const void *inside;
    const char *file; /* empty for the executable */
    struct ftr_exports exports;
    uintptr_t start, end;
    bool cxx_bindings_loaded;
};

static int note_module(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct module *module = data;
    uintptr_t start = UINTPTR_MAX;
    uintptr_t end = 0;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD)
            continue;
        if (start == UINTPTR_MAX)
            start = info->dlpi_addr + segment->p_vaddr;
        end = info->dlpi_addr + segment->p_vaddr + segment->p_memsz;
    }
    if ((uintptr_t)module->inside >= start && (uintptr_t)module->inside < end) {
        module->file = info->dlpi_name;
        module->exports = ftr_exports_of(info);
        module->start = start;
        module->end = end;
    }
    if (strstr(info->dlpi_name, "cxx") && ftr_names_binding_library(info->dlpi_name))
        module->cxx_bindings_loaded = true;
    return 0;
}

static bool holds(const struct module *module, const void *address)
{
    return (uintptr_t)address >= module->start && (uintptr_t)address < module->end;
}

static bool library_defines(const struct module *module, const char *symbol)
{
    return *module->file && ftr_export_named(module->exports, symbol);
}

static const char *function_in(const struct module *module)
{
    const char *name = ftr_export_holding(module->exports, module->inside);
    return name || *module->file
               ? name
               : ftr_executable_function_at((uintptr_t)module->inside - module->exports.base);
}

/* Whether the call that returns to `code` went through a function pointer. */
static bool called_through_pointer(const void *code)
{
#ifdef __aarch64__
    return (((const uint32_t *)code)[-1] & 0xfffffc1f) == 0xd63f0000; /* blr */
#else
    const uint8_t *end = code;
    bool to_plt = end[-5] == 0xe8;
    bool through_got = end[-6] == 0xff && end[-5] == 0x15;
    return !to_plt && !through_got;
#endif
}

/* A callback that ends in `return MPI_Comm_free(...)` jumps to the wrapper, and so seems to be the
 * part of MPI that ran it. MPI's I/O layer has function pointers that end in the same way. */
static bool is_callbacks_last_call(const void *code)
{
    const struct ftr_site *running = ftr_self->top->site;
    return running && strncmp(running->function->name, "MPI_File_", strlen("MPI_File_")) != 0 &&
           called_through_pointer(code);
}

static enum ftr_code_kind judge_binding(const char *symbol, const struct ftr_function *function)
{
    if (ftr_binding_entry_match(symbol, function->name) != FTR_OTHER_ENTRY)
        return FTR_CODE_THROUGH;
    return function->traits & FTR_QUERY ? FTR_CODE_INTERNAL : FTR_CODE_HELPER;
}

static bool names_c_entry(const char *symbol)
{
    return symbol && strncmp(symbol, "MPI_", 4) == 0 && isupper((unsigned char)symbol[4]);
}

static enum ftr_code_kind judge_tool(const char *symbol, const struct ftr_function *function)
{
    if (ftr_binding_entry_match(symbol, function->name) != FTR_OTHER_ENTRY)
        return FTR_CODE_THROUGH;
    return function->traits & FTR_QUERY ? FTR_CODE_INTERNAL : FTR_CODE_TOOL;
}

enum ftr_code_kind ftr_code_judge(const void *code, const struct ftr_function *function,
                                  bool direct, bool profiling)
{
    struct module module = {.inside = (const char *)code - 1};
    dl_iterate_phdr(note_module, &module);
    if (!module.file)
        return FTR_CODE_PROGRAM; /* compiled at run time */
    if (holds(&module, (const void *)ftr_code_judge))
        return FTR_CODE_INTERNAL; /* what a wrapper forwarded to ended in a jump */
    if (ftr_names_binding_library(module.file))
        return judge_binding(function_in(&module), function);
    if (ftr_names_mpi_component(module.file) || library_defines(&module, "PMPI_Init")) {
        bool callback = direct && !profiling && is_callbacks_last_call(code);
        return callback ? FTR_CODE_PROGRAM : FTR_CODE_INTERNAL;
    }
    if (library_defines(&module, function->name) || library_defines(&module, "MPI_Finalize"))
        return judge_tool(function_in(&module), function);

    /* The C++ bindings' inline functions, and a tool that is linked in, lie among the program's.
     * Naming an address reads the whole symbol table, so a plain C call is spared that. */
    if (direct && !profiling && !module.cxx_bindings_loaded)
        return FTR_CODE_PROGRAM;
    const char *symbol = function_in(&module);
    if (ftr_names_cxx_binding(symbol))
        return judge_binding(symbol, function);
    return profiling && names_c_entry(symbol) ? judge_tool(symbol, function) : FTR_CODE_PROGRAM;
}
