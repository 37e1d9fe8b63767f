/* How much memory the job has on this node. */
#pragma once

#include <stdint.h>

/* The node's memory in bytes, or the lowest limit of this process's cgroups if that is less. */
uint64_t ftr_memory_limit(void);
