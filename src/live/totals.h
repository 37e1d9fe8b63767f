/* Adds up the calls of a journal that nears its limit, and saves the totals before it drops them.
 */
#pragma once

#include <stdint.h>

/* Does a few milliseconds of that. Returns in how many nanoseconds there is more to do, or
 * UINT64_MAX if the next round is soon enough. The clock's rate must have been fixed. */
uint64_t ftr_totals_keep_up(void);
