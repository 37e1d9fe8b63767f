/* The name of every function of every layer. */
#pragma once

#include <stddef.h>

enum {
    FTR_CALL_NAME_SIZE = 48
};

/* Arrays, not pointers, which every process would have to relocate. */
extern const char ftr_call_names[][FTR_CALL_NAME_SIZE];
extern const size_t ftr_call_name_count;
