#include "record/python/exception.h"

#include "record/encoding/exception.h"
#include "record/python/careful.h"
#include "record/python/interpreter.h"
#include "record/python/stack.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
    TYPE_IS_ON_HEAP = 1 << 9,
    TYPE_IS_CONTAINER = 1 << 14,
    TYPE_IS_EXCEPTION = 1 << 30,
    MAX_NESTING = 3,
    MAX_ITEMS = 16,
    MAX_LINKS = 1 << 20, /* of a list that another thread may be changing */
};

struct description {
    const char *exception;
    pid_t tid;
    char type[256], message[FTR_EXCEPTION_TEXT_READ];
    size_t size;
    size_t frame_count;
    bool cut;
    uint64_t frames[FTR_MAX_PYTHON_FRAMES]; /* outermost first */
};

static const char *type_name_of(const char *object)
{
    return FTR_PY_POINTER(ftr_python_type_of(object), FTR_PY_TYPE_NAME);
}

static bool has_type(const char *object, const char *name)
{
    return object && strcmp(type_name_of(object), name) == 0;
}

static uint64_t type_flags_of(const char *object)
{
    return FTR_PY_READ(uint64_t, ftr_python_type_of(object), FTR_PY_TYPE_FLAGS);
}

/* The built-in class of that name, if the object is an instance of it. */
static const char *base_named(const char *object, const char *name)
{
    const char *type = ftr_python_type_of(object);
    while (type && (FTR_PY_READ(uint64_t, type, FTR_PY_TYPE_FLAGS) & TYPE_IS_ON_HEAP ||
                    strcmp(FTR_PY_POINTER(type, FTR_PY_TYPE_NAME), name) != 0))
        type = FTR_PY_POINTER(type, FTR_PY_TYPE_BASE);
    return type;
}

bool ftr_python_is_fault(const char *exception)
{
    return exception && type_flags_of(exception) & TYPE_IS_EXCEPTION &&
           !base_named(exception, "SystemExit") && !base_named(exception, "KeyboardInterrupt") &&
           !base_named(exception, "GeneratorExit");
}

static size_t size_of(const char *tuple)
{
    return FTR_PY_READ(size_t, tuple, FTR_PY_OBJECT_SIZE);
}

FTR_PRINTF(2, 3) static void add(struct description *out, const char *format, ...)
{
    size_t room = sizeof out->message - out->size;
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(out->message + out->size, room, format, arguments);
    va_end(arguments);
    out->size += size < room ? size : room - 1;
}

static void add_text(struct description *out, const char *text)
{
    out->size += ftr_python_text(text, out->message + out->size, sizeof out->message - out->size);
}

/* Much as repr() would. */
// NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it
static void add_value(struct description *out, const char *value, unsigned depth)
{
    int too_large = 1;
    long long number = has_type(value, "int") ? ftr_python.to_number(value, &too_large) : 0;
    if (!too_large) {
        add(out, "%lld", number);
    } else if (base_named(value, "str")) {
        add(out, "'");
        add_text(out, value);
        add(out, "'");
    } else if (has_type(value, "float")) {
        add(out, "%g", FTR_PY_READ(double, value, FTR_PY_FLOAT_VALUE));
    } else if (has_type(value, "NoneType")) {
        add(out, "None");
    } else if (has_type(value, "tuple") && depth < MAX_NESTING && size_of(value) <= MAX_ITEMS) {
        add(out, "(");
        for (size_t i = 0; i < size_of(value); i++) {
            add(out, "%s", i ? ", " : "");
            add_value(out, ftr_python_item(value, i), depth + 1);
        }
        add(out, ")");
    } else {
        add(out, "<%s>", type_name_of(value));
    }
}

/* Much as str() would for the built-in classes. */
static void add_arguments(struct description *out)
{
    const char *arguments = FTR_PY_POINTER(out->exception, FTR_PY_EXCEPTION_ARGUMENTS);
    size_t count = has_type(arguments, "tuple") ? size_of(arguments) : 0;
    const char *os_error = base_named(out->exception, "OSError");
    if (os_error && count == 2 && has_type(ftr_python_item(arguments, 0), "int")) {
        size_t member = ftr_python_member(os_error, "filename");
        const char *file = member ? FTR_PY_POINTER(out->exception, member) : NULL;
        add(out, "[Errno ");
        add_value(out, ftr_python_item(arguments, 0), 0);
        add(out, "] ");
        add_text(out, ftr_python_item(arguments, 1));
        if (has_type(file, "str")) {
            add(out, ": ");
            add_value(out, file, 0);
        }
    } else if (count == 1 && base_named(ftr_python_item(arguments, 0), "str") &&
               !base_named(out->exception, "KeyError")) {
        add_text(out, ftr_python_item(arguments, 0));
    } else if (count) {
        add_value(out, count == 1 ? ftr_python_item(arguments, 0) : arguments, 0);
    }
}

/* True if turning it into text runs C code alone. */
// NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it
static bool is_plain(const char *value, unsigned depth)
{
    if (!has_type(value, "tuple"))
        return value && !(type_flags_of(value) & (TYPE_IS_ON_HEAP | TYPE_IS_CONTAINER)) &&
               !has_type(value, "numpy.ndarray");
    bool plain = depth < MAX_NESTING && size_of(value) <= MAX_ITEMS;
    for (size_t i = 0; plain && i < size_of(value); i++)
        plain = is_plain(ftr_python_item(value, i), depth + 1);
    return plain;
}

/* Asks Python for the text and the module, as far as that runs no Python code. */
static void add_own_text(struct description *out)
{
    char *(*attribute)(const char *, const char *) =
        FTR_PYTHON_API(attribute, "PyObject_GetAttrString");
    char *(*to_text)(const char *) = FTR_PYTHON_API(to_text, "PyObject_Str");
    void (*release)(char *) = FTR_PYTHON_API(release, "Py_DecRef");
    void (*clear_error)(void) = FTR_PYTHON_API(clear_error, "PyErr_Clear");
    const char *type = ftr_python_type_of(out->exception);
    if (!attribute || !to_text || !release || !clear_error || !has_type(type, "type") ||
        !is_plain(FTR_PY_POINTER(out->exception, FTR_PY_EXCEPTION_ARGUMENTS), 0))
        return;
    char *method = attribute(type, "__str__");
    bool is_compiled = has_type(method, "wrapper_descriptor") ||
                       (method && strstr(type_name_of(method), "cython_function"));
    char *text = is_compiled ? to_text(out->exception) : NULL;
    add_text(out, text);
    release(text);
    release(method);
    clear_error();

    /* Python prints a class with its module, which the name of one made at run time lacks. */
    char *module = attribute(type, "__module__"), name[sizeof out->type / 2];
    ftr_python_text(module, name, sizeof name);
    if (name[0] && !strchr(type_name_of(out->exception), '.') && strcmp(name, "builtins") != 0 &&
        strcmp(name, "__main__") != 0)
        snprintf(out->type, sizeof out->type, "%s.", name);
    release(module);
    clear_error();
}

static void add_frames(struct description *out)
{
    const char *first = FTR_PY_POINTER(out->exception, ftr_python.layout.exception_traceback);
    if (!has_type(first, "traceback"))
        return;
    size_t left = 0;
    for (const char *link = first; link && left < MAX_LINKS; left++)
        link = FTR_PY_POINTER(link, FTR_PY_TRACEBACK_NEXT);
    out->cut = left > FTR_MAX_PYTHON_FRAMES;
    for (const char *link = first; link && left;
         link = FTR_PY_POINTER(link, FTR_PY_TRACEBACK_NEXT)) {
        if (left-- > FTR_MAX_PYTHON_FRAMES)
            continue;
        const char *frame = FTR_PY_POINTER(link, FTR_PY_TRACEBACK_FRAME);
        const char *code = ftr_python_code_of(ftr_python.layout.code_instructions
                                                  ? FTR_PY_POINTER(frame, FTR_PY_FRAME_OBJECT_DATA)
                                                  : frame);
        if (!code)
            continue;
        out->frames[out->frame_count] =
            ftr_python_line_define(code, FTR_PY_READ(int, link, FTR_PY_TRACEBACK_POSITION),
                                   FTR_PY_READ(int, link, FTR_PY_TRACEBACK_LINE))
                .code;
        out->frame_count += out->frames[out->frame_count] != 0;
    }
}

static void describe(void *description)
{
    struct description *out = description;
    size_t size = strlen(out->type);
    snprintf(out->type + size, sizeof out->type - size, "%s", type_name_of(out->exception));
    if (!out->size)
        add_arguments(out);
    add_frames(out);
}

static void put(struct ftr_thread *thread, const struct description *description)
{
    ftr_put_key_name(thread, "language", "python");
    ftr_put_exception(thread, description->type, description->message, description->size);
    ftr_put_key(thread, "backtrace");
    size_t count = description->frame_count;
    FTR_PUT_WORDS(thread, FTR_TYPE(CODE), count, i, description->frames[count - 1 - i]);
    if (description->cut)
        ftr_put_key_word(thread, "backtrace_cut", FTR_TYPE(BOOL), true);
}

void ftr_python_put_exception(struct ftr_thread *thread, const char *exception)
{
    struct description *description = ftr_pages(sizeof *description);
    if (!description)
        return;
    description->exception = exception;
    add_own_text(description);
    ftr_python_try_anywhere(describe, description);
    put(thread, description);
    munmap(description, sizeof *description);
}

static void describe_handled(void *description)
{
    struct description *out = description;
    const char *state = ftr_python_thread_state(out->tid);
    /* Each running generator adds an item. */
    const char *item = state ? FTR_PY_POINTER(state, ftr_python.layout.thread_handled) : NULL;
    for (size_t steps = 0; item && !out->exception && steps < MAX_LINKS; steps++) {
        const char *value = FTR_PY_POINTER(item, ftr_python.layout.handled_value);
        out->exception = has_type(value, "NoneType") ? NULL : value;
        item = FTR_PY_POINTER(item, ftr_python.layout.handled_previous);
    }
    if (ftr_python_is_fault(out->exception))
        describe(out);
}

void ftr_python_put_handling(struct ftr_thread *thread, pid_t tid)
{
    struct description *description = ftr_python_is_known() ? ftr_pages(sizeof *description) : NULL;
    if (!description)
        return;
    description->tid = tid;
    if (ftr_python_try_anywhere(describe_handled, description) && description->type[0]) {
        ftr_put_key(thread, "handling");
        ftr_put_map(thread);
        put(thread, description);
        ftr_put_end(thread);
    }
    munmap(description, sizeof *description);
}
