/* Opens a module's file and its debug file, if they are the build that ran. */
#pragma once

#include "read/symbols/symbols.h"
#include <elfutils/libdw.h>

struct ftr_binary {
    Elf *code, *debug; /* either may be NULL */
    Dwarf *dwarf;      /* NULL without debug information */
    Elf *shared;       /* the part of it that dwz has moved out, if that came from a server */
    Dwarf *shared_dwarf;
};

/* Leaves out a file of more than `largest` bytes. Asks debuginfod's servers if `*uses_servers`,
 * and clears that if they do not answer. */
struct ftr_binary ftr_binary_open(const struct ftr_module *module, uint64_t largest,
                                  bool *uses_servers);
void ftr_binary_close(struct ftr_binary *binary);
