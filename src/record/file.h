/* A file that fitrace keeps open inside a program, which may close or reuse any descriptor. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <sys/types.h>

struct ftr_file {
    const char *suffix; /* to reopen it among the process's files; or else */
    const char *path;
    _Atomic int descriptor;
    dev_t device;
    ino_t inode;
};

/* Moves the descriptor out of the range that programs use. */
FTR_EXPORT void ftr_file_adopt(struct ftr_file *file, int descriptor);

/* The descriptor, reopened if need be; or -1 with errno, which is ENOENT if the file was deleted.
 * Safe in a signal handler. */
FTR_EXPORT int ftr_file_descriptor(struct ftr_file *file);
