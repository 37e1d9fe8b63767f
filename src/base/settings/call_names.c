#include "base/settings/call_names.h"

const char ftr_call_names[][FTR_CALL_NAME_SIZE] = {
#include "call_names.inc"
};
const size_t ftr_call_name_count = sizeof ftr_call_names / sizeof *ftr_call_names;
