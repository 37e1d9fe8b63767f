#include "record/python/interpreter.h"

#include "record/loader/loaded.h"
#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// clang-format off
static const struct ftr_python_layout layouts[] = {
/*       thread             cframe  frame                 code               handled */
    { 9, 176, 24,  0, 144,  0,  0,  24, 32, 104,  0,  0,  104, 112, 40,   0,  8, 24,  32, 24, 48, 72},
    {10, 176, 24, 48, 144,  0,  8,  24, 32,  96,  0,  0,  104, 112, 40,   0,  8, 24,  32, 24, 48, 72},
    {11, 152,  0, 56, 120,  8, 16,  48, 32,  56, 68,  0,  112, 128, 72, 184,  0,  8,  40, 24, 48, 72},
    {12, 136,  0, 56, 104,  0,  8,   8,  0,  56,  0, 70,  112, 128, 68, 192,  0,  8,  40, 24, 40, 56},
    {13, 152, 72,  0, 120,  0,  0,   8,  0,  56,  0, 70,  112, 128, 68, 200,  0,  8,  40, 24, 40, 56},
    {14, 152, 72,  0, 120,  0,  0,   8,  0,  56,  0, 74,  112, 128, 68, 208,  0,  8,  40, 32, 40, 56},
};
// clang-format on

struct ftr_python ftr_python;
static _Atomic bool has_met, found; /* any CPython, and one that is known */

void *ftr_python_symbol(const char *name)
{
    /* A program that embeds Python may hold the one copy of a variable that all code uses. */
    return ftr_export_anywhere(name);
}

size_t ftr_python_member(const char *type, const char *name)
{
    const struct {
        const char *name;
        int kind;
        size_t offset;
        int flags;
        const char *doc;
    } *member = (const void *)FTR_PY_POINTER(type, FTR_PY_TYPE_MEMBERS);
    for (; member && member->name; member++)
        if (strcmp(member->name, name) == 0)
            return member->offset;
    return 0;
}

static const struct ftr_python_layout *layout_of_release(void)
{
    const char *(*version)(void) = FTR_PYTHON_API(version, "Py_GetVersion");
    const char *text = version ? version() : "";
    if (strncmp(text, "3.", 2) != 0)
        return NULL;
    char *end;
    unsigned long minor = strtoul(text + 2, &end, 10);
    /* Layouts change up to a release's first candidate. */
    if (strncmp(end, ".0a", 3) == 0 || strncmp(end, ".0b", 3) == 0)
        return NULL;
    for (size_t i = 0; i < FTR_COUNT(layouts); i++)
        if (layouts[i].minor == minor)
            return &layouts[i];
    return NULL;
}

/* Free-threaded builds, and those that trace references, have a longer head on every object, so
 * they fail the first test. Thread states and frames are checked each time that they are read. */
static bool fits(const struct ftr_python_layout *layout, const char *code_type)
{
    const char *type = ftr_python_type_of(code_type);
    if (!type || type != ftr_python_symbol("PyType_Type"))
        return false;
    bool has_inline_code = layout->code_instructions;
    return ftr_python_member(code_type, "co_filename") == layout->code_file &&
           ftr_python_member(code_type, "co_firstlineno") == layout->code_first_line &&
           ftr_python_member(code_type, has_inline_code ? "co_qualname" : "co_name") ==
               layout->code_name &&
           (!has_inline_code ||
            FTR_PY_READ(size_t, code_type, FTR_PY_TYPE_BASIC_SIZE) == layout->code_instructions);
}

static int count_loads(struct dl_phdr_info *file, size_t size FTR_UNUSED, void *loads)
{
    *(uint64_t *)loads = file->dlpi_adds;
    return 1;
}

static bool program_is_python(void)
{
    char path[PATH_MAX] = "";
    return readlink("/proc/thread-self/exe", path, sizeof path - 1) > 0 &&
           strstr(basename(path), "python");
}

#define FIND(member, name) (ftr_python.member = ftr_python_symbol(name))

static bool search(void)
{
    struct ftr_python *python = &ftr_python;
    struct ftr_loaded file;
    if (!FIND(line_at, "PyCode_Addr2Line") ||
        !ftr_loaded_find((const void *)python->line_at, &file) ||
        !ftr_export_named(file.exports, "_PyEval_EvalFrameDefault"))
        return false;
    has_met = true;
    /* Every later call reads it, so it must stay loaded. This also waits for another thread that is
     * still loading it. */
    if (file.name[0] && !dlopen(file.name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
        return false;
    if (!FIND(this_thread, "PyGILState_GetThisThreadState") || !FIND(code_type, "PyCode_Type") ||
        !FIND(main_interpreter, "PyInterpreterState_Main") ||
        !FIND(first_thread, "PyInterpreterState_ThreadHead") ||
        !FIND(next_thread, "PyThreadState_Next") ||
        !FIND(to_number, "PyLong_AsLongLongAndOverflow"))
        return false;
    const struct ftr_python_layout *layout = layout_of_release();
    if (!layout || !fits(layout, python->code_type))
        return false;
    python->layout = *layout;
    python->base = file.base;
    python->is_the_program = program_is_python();
    python->has_own_file =
        file.name[0] ? strstr(basename(file.name), "libpython") != NULL : python->is_the_program;
    return true;
}

bool ftr_python_find(void)
{
    static atomic_flag searching;
    static uint64_t searched_at;
    if (has_met || atomic_flag_test_and_set(&searching))
        return false;
    uint64_t loads = 0;
    dl_iterate_phdr(count_loads, &loads);
    bool is_new = !has_met && loads != searched_at && search();
    searched_at = loads;
    found |= is_new;
    atomic_flag_clear(&searching);
    return is_new;
}

bool ftr_python_is_known(void)
{
    return found;
}
