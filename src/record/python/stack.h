/* Reads a thread's Python frames. They do not change while the thread is in a C function, so this
 * needs no GIL. All of it is safe in a signal handler, and keeps errno. */
#pragma once

#include "record/python/lines.h"
#include <sys/types.h>

enum {
    FTR_MAX_PYTHON_FRAMES = 128
};

/* Innermost first. */
struct ftr_python_stack {
    size_t count;
    bool cut; /* outer frames are missing */
    struct ftr_python_frame {
        struct ftr_python_line line;
        uintptr_t mark; /* an address in the native frame that runs it; 0 in Python 3.9 */
    } frames[FTR_MAX_PYTHON_FRAMES];
};

/* A hash of the calling thread's code objects and its positions in them; 0 if it has none. The
 * interpreter must be known. Takes no lock and makes no system call. */
uint64_t ftr_python_stack_hash(void);

/* `tid` is 0 for the calling thread. Another thread must stand still for the result to be right. */
void ftr_python_stack_take(struct ftr_python_stack *stack, pid_t tid);

/* The thread's PyThreadState, or NULL. Call it under ftr_python_try(). */
const char *ftr_python_thread_state(pid_t tid);

/* The code object of a frame as the interpreter runs it, or NULL if it has none. */
const char *ftr_python_code_of(const char *frame);
