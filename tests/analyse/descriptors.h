/* The functions and types of the real wrappers, which descriptors.py copies. */
#pragma once

#include "format/schema.h"

/* Both end with NULL. */
extern const struct ftr_function *const known_functions[];
extern const struct ftr_type *const known_types[];
