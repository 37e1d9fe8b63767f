/* The keys that an exception has in every language. */
#pragma once

#include "record/encoding/values.h"

enum {
    FTR_EXCEPTION_TEXT_READ = 16384, /* of a message, so that a secret near its cut is seen whole */
};

/* Puts `type` and `message`. A long message is cut. Safe in a signal handler. */
void ftr_put_exception(struct ftr_thread *thread, const char *type, const char *message,
                       size_t size);
