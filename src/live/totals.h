/* Adds up the calls of a journal that nears its limit, and saves the totals before it drops them.
 */
#pragma once

#include <stdbool.h>

/* Does a few milliseconds of that. True if it must be called again before the next round; unless
 * the caller `is_busy`, it has then paused for as long as it can afford, 25 ms at most. The clock's
 * rate must have been fixed. */
bool ftr_totals_keep_up(bool is_busy);
