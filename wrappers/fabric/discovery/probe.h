/* When a process ends after fi_getinfo found nothing, and it never opened an endpoint, writes a
 * `probe` event that says which hints were in the way. fi_getinfo is called again in a child
 * process, so that a provider that hangs, prints or crashes cannot touch the program. */
#pragma once

#include "fabric/discovery/relax.h"

/* Remembers a call of fi_getinfo that failed, or forgets it after one that succeeded. */
void ftr_probe_note(struct ftr_call call, const struct ftr_target *target,
                    const struct ftr_query *query, int ret);
void ftr_probe_cancel(void); /* once an endpoint is open */
void ftr_probe_run(struct ftr_thread *thread);
