/* One frame of a call path, with the addresses that it had in the process. */
#pragma once

#include "read/symbols/symbols.h"

struct ftr_stack_frame {
    const struct ftr_module *module; /* NULL for code outside any file */
    uint64_t base;                   /* what the loader added to the module's addresses */
    uint64_t instruction;            /* in the module: within the call that the frame is making */
    uint64_t stack, cfa;             /* the frame's lowest address, and the one after its highest */
    uint64_t pointer;                /* its frame pointer; 0 if that is not known */
};
