/* Watches the program's threads for calls that block, and for long times with no call. */
#pragma once

#include "record/runtime/thread.h"

/* Called on the live thread four times a second, before the YAML is brought up to date. Writes
 * `waiting`, `hang` and `busy` events through `own`. */
void ftr_watch_round(struct ftr_thread *own);
