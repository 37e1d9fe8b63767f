/* Watches the program's threads for calls that block. */
#pragma once

#include "record/runtime/thread.h"

/* Called on the live thread four times a second, before the YAML is brought up to date. Writes
 * `waiting` and `hang` events through `own`. */
void ftr_watch_round(struct ftr_thread *own);
