#include "record/python/lines.h"

#include "record/encoding/python_line.h"
#include "record/python/careful.h"
#include "record/python/interpreter.h"
#include <limits.h>
#include <string.h>

enum {
    MAX_FUNCTION_NAME = 256
};

_Atomic uint32_t ftr_python_generations[FTR_PYTHON_GENERATIONS];

static void (*real_free_code)(char *code);

static void free_code(char *code)
{
    atomic_fetch_add_explicit(ftr_python_generation((uintptr_t)code), 1, memory_order_relaxed);
    real_free_code(code);
}

/* Code that exec() or a reload makes often gets the address of code that was just freed, and so do
 * its name and its table of lines. Before 3.12 nothing in a code object tells the two apart. */
void ftr_python_lines_start(void)
{
    void (**slot)(char *) = (void (**)(char *))(ftr_python.code_type + FTR_PY_TYPE_DEALLOC);
    real_free_code = *slot;
    __atomic_store_n(slot, free_code, __ATOMIC_RELEASE);
}

static bool is_binding(const char *file)
{
    return strncmp(file, "<frozen ", strlen("<frozen ")) == 0 || strstr(file, "-packages/mpi4py/");
}

struct ftr_python_line ftr_python_line_define(const char *code, int position, int line)
{
    const struct ftr_python_layout *layout = &ftr_python.layout;
    if (line <= 0)
        line = ftr_python.line_at(code, position);
    if (line <= 0)
        line = FTR_PY_READ(int, code, layout->code_first_line);
    if (line <= 0)
        return (struct ftr_python_line){0};
    char file[PATH_MAX], function[MAX_FUNCTION_NAME];
    ftr_python_text(FTR_PY_POINTER(code, layout->code_file), file, sizeof file);
    ftr_python_text(FTR_PY_POINTER(code, layout->code_name), function, sizeof function);
    return (struct ftr_python_line){
        ftr_define_python_line(file[0] ? file : "<unknown>", function, (unsigned)line),
        is_binding(file)};
}
