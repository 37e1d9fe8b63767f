/* Where the frames of a path lie in memory. With that a reader finds the variable that a buffer
 * points into. */
#pragma once

#include "format/schema.h"
#include "record/paths/path.h"

/* Equal for equal addresses. 0 if there are none, or calls of this function have no use for them.
 */
uint64_t ftr_addresses_key(const struct ftr_function *function, const struct ftr_path *path);

/* The number of their definition. 0 once the journal has as many as it may. */
uint32_t ftr_addresses_define(uint64_t key, const struct ftr_path *path);
