/* Keeps this process's YAML file and its resolved sites up to date. Only for the live thread. */
#pragma once

#include <stdbool.h>

/* True once the journal has been deleted or truncated. The trace has then stopped, and said so. */
bool ftr_writer_trace_is_lost(void);

/* True if there is more to write at once. */
bool ftr_writer_round(bool may_write);
void ftr_writer_finish(void);

/* From any thread, also in a signal handler. */
void ftr_writer_halt(void);
