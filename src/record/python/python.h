/* Puts Python's frames among the native ones. An interpreter that is not known is left alone. */
#pragma once

#include "record/paths/path.h"
#include "record/python/exit.h"

/* Adds the frames to a path of native frames, and leaves out the interpreter's own, which change as
 * it specialises the code. With `keep_innermost`, those stay that the innermost Python frame has
 * called, if a signal interrupted the thread. Safe in a signal handler. */
void ftr_python_merge(struct ftr_path *path, const struct ftr_python_stack *python,
                      bool keep_innermost);

/* Gives call paths their Python frames from now on, if the process has a known interpreter. Call it
 * again when one may have been loaded. True for the call that finds it. */
FTR_EXPORT bool ftr_python_start(void);
