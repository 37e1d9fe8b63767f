/* Opens a module's file and its debug file, if they are the build that ran. */
#pragma once

#include "read/symbols/symbols.h"
#include <elfutils/libdw.h>

struct ftr_binary {
    Elf *code, *debug; /* either may be NULL */
    Dwarf *dwarf;      /* NULL without debug information */
};

/* Leaves out a file of more than `largest` bytes. */
struct ftr_binary ftr_binary_open(const struct ftr_module *module, uint64_t largest);
void ftr_binary_close(struct ftr_binary *binary);
