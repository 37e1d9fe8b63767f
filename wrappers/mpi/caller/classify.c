/* Tells whose code a return address lies in: the program's, a binding's, a tool's or MPI's own. */
#include "mpi/caller/names.h"
#include "mpi/library.h"
#include "record/loader/loaded.h"
#include "record/loader/symbols.h"
#include <ctype.h>
#include <string.h>

static int is_cxx_binding(struct dl_phdr_info *file, size_t size, void *unused)
{
    (void)size, (void)unused;
    return strstr(file->dlpi_name, "cxx") && ftr_names_binding_library(file->dlpi_name);
}

static bool library_defines(const struct ftr_loaded *file, const char *symbol)
{
    return *file->name && ftr_export_named(file->exports, symbol);
}

static const char *function_at(const struct ftr_loaded *file, const void *code)
{
    const char *name = ftr_export_holding(file->exports, code);
    return name || *file->name ? name : ftr_executable_function_at((uintptr_t)code - file->base);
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

/* For a call from `symbol` in a binding or a tool. `own_work` is the kind of a call that it adds.
 */
static enum ftr_code_kind classify_between(const char *symbol, const struct ftr_function *function,
                                           enum ftr_code_kind own_work)
{
    if (ftr_binding_entry_match(symbol, function->name) != FTR_OTHER_ENTRY)
        return FTR_CODE_THROUGH;
    return function->traits & FTR_QUERY ? FTR_CODE_INTERNAL : own_work;
}

static bool names_c_entry(const char *symbol)
{
    return symbol && strncmp(symbol, "MPI_", 4) == 0 && isupper((unsigned char)symbol[4]);
}

enum ftr_code_kind ftr_mpi_classify_caller(const void *code, const struct ftr_function *function,
                                           unsigned level, unsigned entry_point)
{
    bool direct = level == 0, profiling = entry_point == FTR_MPI_PROFILING;
    const void *call = (const char *)code - 1;
    struct ftr_loaded file;
    if (!ftr_loaded_find(call, &file))
        return FTR_CODE_PROGRAM; /* compiled at run time */
    if (file.exports.dynamic == _DYNAMIC)
        return FTR_CODE_INTERNAL; /* a tail call from a function that a wrapper called */
    if (ftr_names_binding_library(file.name))
        return classify_between(function_at(&file, call), function, FTR_CODE_HELPER);
    if (ftr_names_mpi_component(file.name) || library_defines(&file, "PMPI_Init")) {
        bool callback = direct && !profiling && is_callbacks_last_call(code);
        return callback ? FTR_CODE_PROGRAM : FTR_CODE_INTERNAL;
    }
    if (library_defines(&file, function->name) || library_defines(&file, "MPI_Finalize"))
        return classify_between(function_at(&file, call), function, FTR_CODE_TOOL);

    /* The C++ bindings' inline functions, and a tool that is linked in, lie among the program's.
     * Naming an address reads the whole symbol table, so a plain C call is spared that. */
    if (direct && !profiling && !dl_iterate_phdr(is_cxx_binding, NULL))
        return FTR_CODE_PROGRAM;
    const char *symbol = function_at(&file, call);
    if (ftr_names_cxx_binding(symbol))
        return classify_between(symbol, function, FTR_CODE_HELPER);
    return profiling && names_c_entry(symbol) ? classify_between(symbol, function, FTR_CODE_TOOL)
                                              : FTR_CODE_PROGRAM;
}
