/* Whether two calls ask for the same thing. Outputs other than the result are not compared: they
 * vary with timing, and one that matters shows in the inputs of a later call. */
#pragma once

#include "read/journal/item.h"

/* The first argument in which two calls differ, "function", or NULL if they are alike. */
const char *ftr_call_difference(const struct ftr_item *one, const struct ftr_item *other);
