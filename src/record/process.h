/* Starts the trace of this process, at its first wrapped call. */
#pragma once

#include "record/runtime/hooks.h"

/* Starts the trace if that has not been tried. True if this very process is being traced. Another
 * library's constructor may bring this about before any of libfitrace.so's has run. */
FTR_EXPORT bool ftr_process_start(void);
