/* Walks the calls of two processes side by side. The first thread to make a call is compared in
 * order. The others race each other, so only their counts are. */
#pragma once

#include "analyse/diff/pair.h"

/* Reads both sides to the end, fills in what else they hold, and adds the first difference. */
void ftr_compare_calls(struct ftr_pair *pair);
