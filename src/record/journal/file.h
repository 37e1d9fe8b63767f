/* A file that fitrace keeps open inside a program, which may close or reuse any descriptor. All of
 * this is safe in a signal handler. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct ftr_file {
    const char *suffix; /* to reopen it among the process's files; or else */
    const char *path;
    _Atomic int descriptor;
    _Atomic bool closed;
    _Atomic bool unlinked; /* by fitrace, which goes on using it */
    dev_t device;
    ino_t inode;
};

/* Moves the descriptor out of the range that programs use. */
FTR_EXPORT void ftr_file_adopt(struct ftr_file *file, int descriptor);

/* The descriptor, reopened if need be; or -1 with errno, which is ENOENT if the file was deleted or
 * closed. Asks no file server while the descriptor is there. */
FTR_EXPORT int ftr_file_descriptor(struct ftr_file *file);

/* True if someone has cut the file below that size. Asks no file server. */
FTR_EXPORT bool ftr_file_is_shorter(struct ftr_file *file, uint64_t size);

/* Also sees what only a file server knows, and so may wait for it. */
bool ftr_file_is_deleted(struct ftr_file *file);

/* Closes it for good. A deleted file is first cut to `kept` bytes, since forked children may hold
 * it open too. */
FTR_EXPORT void ftr_file_close(struct ftr_file *file, uint64_t kept);
