/* Finds the CPython of this process, and knows where its release keeps what fitrace reads. No
 * Python header is needed: one build of fitrace serves every release. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Offsets that all the known releases share. */
enum {
    FTR_PY_OBJECT_TYPE = 8,
    FTR_PY_OBJECT_SIZE = 16,
    FTR_PY_FLOAT_VALUE = 16,
    FTR_PY_TEXT_STATE = 32,
    FTR_PY_TYPE_NAME = 24,
    FTR_PY_TYPE_BASIC_SIZE = 32,
    FTR_PY_TYPE_DEALLOC = 48,
    FTR_PY_TYPE_FLAGS = 168,
    FTR_PY_TYPE_MEMBERS = 240,
    FTR_PY_TYPE_BASE = 256,
    FTR_PY_TYPE_NEW = 312,
    FTR_PY_TRACEBACK_NEXT = 16,
    FTR_PY_TRACEBACK_FRAME = 24,
    FTR_PY_TRACEBACK_POSITION = 32,
    FTR_PY_TRACEBACK_LINE = 36,
    FTR_PY_FRAME_OBJECT_DATA = 24, /* from 3.11 on */
    FTR_PY_EXCEPTION_ARGUMENTS = 24,
};

/* Offsets that differ, with CPython's own names for the members. 0 may mean that there is none. */
struct ftr_python_layout {
    uint8_t minor;

    /* PyThreadState: thread_id, frame or current_frame, cframe, exc_info. */
    uint8_t thread_id, thread_frame, thread_cframe, thread_handled;
    /* _PyCFrame, which lies on the C stack: current_frame, previous. */
    uint8_t cframe_frame, cframe_previous;
    /* PyFrameObject, or _PyInterpreterFrame from 3.11 on: f_back or previous, f_code or
     * f_executable, f_lasti or prev_instr or instr_ptr, is_entry, owner. */
    uint8_t frame_previous, frame_code, frame_position, frame_is_entry, frame_owner;
    /* PyCodeObject: co_filename, co_qualname or co_name, co_firstlineno, co_code_adaptive. */
    uint8_t code_file, code_name, code_first_line, code_instructions;
    /* _PyErr_StackItem: exc_value, previous_item. */
    uint8_t handled_value, handled_previous;

    uint8_t exception_traceback, tuple_items;
    uint8_t ascii_size, text_size; /* of PyASCIIObject and PyCompactUnicodeObject */
};

struct ftr_python {
    struct ftr_python_layout layout;
    char *code_type;
    uintptr_t base;      /* of the file that holds the interpreter */
    bool has_own_file;   /* it is not linked into some other program */
    bool is_the_program; /* it is not embedded */

    /* These need no GIL. */
    const char *(*this_thread)(void);
    int (*line_at)(const char *code, int position);
    const char *(*main_interpreter)(void);
    const char *(*first_thread)(const char *interpreter);
    const char *(*next_thread)(const char *state);
    long long (*to_number)(const char *integer, int *too_large);
};

/* Valid once ftr_python_is_known() is true. */
extern FTR_LOCAL struct ftr_python ftr_python;

/* Looks for an interpreter, unless nothing has been loaded since the last time. True only for the
 * call that finds one whose layout it can verify. */
bool ftr_python_find(void);

/* Safe in a signal handler. */
bool ftr_python_is_known(void);

/* A function or variable of the interpreter, or NULL. */
#define FTR_PYTHON_API(type, name) ((__typeof__(type))ftr_python_symbol(name))
void *ftr_python_symbol(const char *name);

/* Where objects of the type keep an attribute, as the type itself tells; 0 if it does not. */
size_t ftr_python_member(const char *type, const char *name);

#define FTR_PY_READ(type, object, offset) (*(type const *)((const char *)(object) + (offset)))
#define FTR_PY_POINTER(object, offset) FTR_PY_READ(char *, object, offset)

/* Puts a function into a slot of the interpreter's, and gives the one that was there. The caller
 * holds the GIL. */
#define FTR_PY_REPLACE(object, offset, function)                                                   \
    __atomic_exchange_n((__typeof__(function) **)((char *)(object) + (offset)), function,          \
                        __ATOMIC_SEQ_CST)

FTR_INLINE char *ftr_python_type_of(const char *object)
{
    return FTR_PY_POINTER(object, FTR_PY_OBJECT_TYPE);
}

/* NULL past the tuple's end. */
FTR_INLINE const char *ftr_python_item(const char *tuple, size_t index)
{
    return index < FTR_PY_READ(size_t, tuple, FTR_PY_OBJECT_SIZE)
               ? FTR_PY_POINTER(tuple, ftr_python.layout.tuple_items + index * sizeof(void *))
               : NULL;
}
