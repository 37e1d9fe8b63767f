/* Which MPI functions a program would find without fitrace. */
#pragma once

#include <stdbool.h>

/* Takes no lock that a constructor may hold. */
bool ftr_front_is_defined(int slot);

/* True if `name` is an MPI function that only fitrace defines, so that looking it up must fail. */
bool ftr_front_lacks(const char *name);
