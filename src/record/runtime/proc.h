/* Reads what /proc says about the processes and threads on this host. */
#pragma once

#include "base/text.h"
#include <stdbool.h>
#include <sys/types.h>

struct ftr_proc {
    pid_t parent;
    bool running; /* not a zombie */
    bool has_terminal;
    uint64_t start_ticks;  /* since boot */
    int64_t start_wall_ns; /* up to a tick early */
};

bool ftr_proc_read(pid_t pid, struct ftr_proc *proc);
pid_t ftr_proc_parent(pid_t pid); /* 0 if it is unknown */

/* Replaces `words` by the process's "cmdline" or "environ": strings, each ended by a NUL. */
bool ftr_proc_words(pid_t pid, const char *file, struct ftr_text *words);
#define FTR_EACH_WORD(word, words)                                                                 \
    for (const char *(word) = (words)->data; (word) && (word) < (words)->data + (words)->size;     \
         (word) += strlen(word) + 1)

/* Replaces `text` by a small file's contents, with a NUL after them. */
bool ftr_read_small_file(const char *path, struct ftr_text *text);

const char *ftr_host(void);

/* Reads the start of a thread's file under /proc, ended by a NUL. */
FTR_EXPORT bool ftr_read_thread_file(pid_t tid, const char *name, char *text, size_t size);

/* Copies up to a page of memory that another thread may unmap meanwhile. */
bool ftr_read_memory(uintptr_t address, void *bytes, size_t size);
