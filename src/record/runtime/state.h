/* Whether this process is being traced, and as which rank. All of it is safe in a signal handler.
 */
#pragma once

#include "base/compiler.h"
#include "format/layout.h"
#include <stdbool.h>

enum ftr_tracing {
    FTR_TRACING_ON, /* also before the first call has started the trace */
    FTR_TRACING_PAUSED,
    FTR_TRACING_OFF, /* for good: the trace has ended or stopped, or this is a forked child */
};

extern FTR_EXPORT _Atomic uint8_t ftr_tracing;

/* Notes that the calling process now writes the journal with this header. */
void ftr_process_set_traced(struct ftr_header *header);

/* False in a child, also in one that shares its parent's memory. Makes a system call. */
FTR_EXPORT bool ftr_process_is_traced(void);

/* Stops tracing for good and leaves the files as they are. */
FTR_EXPORT void ftr_process_stop(void);

int ftr_rank(void); /* the best answer so far, or -1 */

/* Makes ftr_rank() read the int at `place`. Once the journal has a rank, that is the one in its
 * header, which another process may change. */
void ftr_rank_read_from(const void *place);
