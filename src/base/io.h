/* Small helpers for files and clocks. Safe in a signal handler. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>
#include <time.h>

/* Returns how many bytes there were: fewer than `size` at the file's end or on an error. */
size_t ftr_read_at(int descriptor, void *bytes, size_t size, uint64_t offset);
bool ftr_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset);

static inline uint64_t ftr_file_mtime(const struct stat *status)
{
    return (uint64_t)status->st_mtim.tv_sec * 1000000000 + (uint64_t)status->st_mtim.tv_nsec;
}

static inline int64_t ftr_now_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}
