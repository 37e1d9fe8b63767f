/* Remembers where a script asked to exit. Its frames are gone by the time that Python finalizes MPI
 * and ends the process, so those steps get the frames of the sys.exit() that led to them. */
#pragma once

#include "record/python/stack.h"

/* The caller holds the GIL. */
void ftr_python_watch_for_exit(void);

/* The script is ending in some other way. */
void ftr_python_forget_exit(void);

/* As ftr_python_stack_hash() and ftr_python_stack_take(), but the main thread has the frames of its
 * exit once it has no others. */
uint64_t ftr_python_frames_hash(void);
void ftr_python_frames_take(struct ftr_python_stack *stack, pid_t tid);
