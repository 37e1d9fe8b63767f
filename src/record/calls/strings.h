/* Puts a program's text among a thread's values. Secrets are left out unless FITRACE_SECRETS=show.
 */
#pragma once

#include "record/thread.h"

/* `name` is as for ftr_hide_secrets(). */
FTR_EXPORT void ftr_put_named_text(struct ftr_thread *thread, const char *name, const char *bytes,
                                   size_t size);
