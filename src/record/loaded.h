/* Finds the loaded file that holds an address. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The pointers last until the file is unloaded. */
struct ftr_loaded {
    uintptr_t base;
    const char *name; /* as the loader has it: maybe relative, and empty for the program itself */
    const uint8_t *build_id;
    size_t build_id_size;
};

bool ftr_loaded_find(const void *address, struct ftr_loaded *loaded);
