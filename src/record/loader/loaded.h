/* Finds the loaded file that holds an address. */
#pragma once

#include "record/loader/exports.h"
#include <stddef.h>

/* The pointers last until the file is unloaded. */
struct ftr_loaded {
    uintptr_t base;
    const char *name; /* as the loader has it: maybe relative, and empty for the program itself */
    const uint8_t *build_id;
    size_t build_id_size;
    struct ftr_exports exports;
    uintptr_t segment;           /* where the segment that holds the address starts */
    const uint8_t *unwind_index; /* its .eh_frame_hdr, or NULL */
    bool readable, writable, executable;
};

/* False, with `loaded` left as it was, if the address is in no file. */
FTR_EXPORT bool ftr_loaded_find(const void *address, struct ftr_loaded *loaded);

/* How many files the process has unloaded. */
uint64_t ftr_loaded_unloads(void);

struct ftr_exports ftr_exports_around(const void *address);
