#include "record/runtime/proc.h"

#include "record/runtime/clock.h"
#include "record/runtime/pages.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 16 << 20,
    STAT_FIELDS_TO_TERMINAL = 3, /* from the parent on, in proc(5) */
    STAT_FIELDS_TO_START = 18,
};

bool ftr_read_small_file(const char *path, struct ftr_text *text)
{
    text->size = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    while (descriptor >= 0 && text->size < LARGEST_FILE) {
        ssize_t size = read(descriptor, ftr_text_room(text, 4096), 4096);
        if (size == 0 || (size < 0 && errno != EINTR))
            break;
        text->size += size > 0 ? (size_t)size : 0;
    }
    ftr_text_string(text);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool ftr_proc_words(pid_t pid, const char *file, struct ftr_text *words)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, file);
    return ftr_read_small_file(path, words);
}

bool ftr_proc_read(pid_t pid, struct ftr_proc *proc)
{
    struct ftr_text line = {0};
    char *at = ftr_proc_words(pid, "stat", &line) ? strrchr(line.data, ')') : NULL;
    bool found = at && strlen(at) > 4;
    if (found) {
        proc->running = at[2] != 'Z' && at[2] != 'X';
        proc->parent = (pid_t)strtol(at + 3, &at, 10);
        uint64_t fields[STAT_FIELDS_TO_START];
        for (int i = 0; i < STAT_FIELDS_TO_START; i++)
            fields[i] = strtoull(at, &at, 10);
        proc->has_terminal = fields[STAT_FIELDS_TO_TERMINAL - 1];
        proc->start_ticks = fields[STAT_FIELDS_TO_START - 1];
        int64_t boot = ftr_clock_ns(CLOCK_REALTIME) - ftr_clock_ns(CLOCK_BOOTTIME);
        proc->start_wall_ns =
            boot + (int64_t)proc->start_ticks * (FTR_SECOND / sysconf(_SC_CLK_TCK));
    }
    ftr_text_free(&line);
    return found;
}

pid_t ftr_proc_parent(pid_t pid)
{
    struct ftr_proc proc;
    return ftr_proc_read(pid, &proc) ? proc.parent : 0;
}

const char *ftr_host(void)
{
    static char host[72];
    if (!*host)
        gethostname(host, sizeof host - 1);
    return host;
}

bool ftr_read_thread_file(pid_t tid, const char *name, char *text, size_t size)
{
    (void)snprintf(text, size, "/proc/self/task/%d/%s", tid, name);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, size - 1);
    close(file);
    text[length < 0 ? 0 : length] = '\0';
    return length > 0;
}

bool ftr_read_memory(uintptr_t address, void *bytes, size_t size)
{
    ssize_t got = process_vm_readv(gettid(), &(struct iovec){bytes, size}, 1,
                                   &(struct iovec){(void *)address, size}, 1, 0);
    if (got >= 0 || errno == EFAULT)
        return got == (ssize_t)size;
    /* Some containers forbid that call. */
    if (!ftr_is_readable(address) || !ftr_is_readable(address + size - 1))
        return false;
    memcpy(bytes, (const void *)address, size);
    return true;
}
