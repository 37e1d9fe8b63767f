/* Finds the segment of a loaded file that holds an address. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct ftr_segment {
    uintptr_t start, end; /* both 0 outside any file */
    const char *file;
    bool readable, writable, executable;
};

struct ftr_segment ftr_segment_of(const void *address);
