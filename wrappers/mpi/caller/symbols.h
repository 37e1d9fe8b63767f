/* Names the function of the executable that holds an address. */
#pragma once

#include <stdint.h>

/* By the executable's full symbol table, for what it does not export. `address` is the link-time
 * one. NULL also if the executable is stripped. */
const char *ftr_executable_function_at(uintptr_t address);
