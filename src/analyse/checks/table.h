/* Every check, in the order in which they conclude. */
#pragma once

#include "analyse/findings/check.h"

extern const struct ftr_check *const ftr_checks[];
extern const size_t ftr_check_count;
