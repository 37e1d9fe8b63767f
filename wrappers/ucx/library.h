/* The UCX library in this process.
 *
 * This layer asks UCX questions by calling its functions by name. Those calls reach fitrace's
 * stubs, and pass through unrecorded, because the thread is inside the recorder. */
#pragma once

#include "ucx/types.h"

/* As major << 16 | minor; 0 until a context is made. */
extern FTR_LOCAL _Atomic uint32_t ftr_ucx_version;

/* Adds the library's facts to `start`. */
void ftr_ucx_identify(struct ftr_thread *thread, const struct ftr_target *target);
