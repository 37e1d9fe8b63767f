/* Judges whose code a return address lies in. Slow: the answer is kept with the site. */
#pragma once

#include "format/schema.h"

enum ftr_code_kind {
    FTR_CODE_UNJUDGED,
    FTR_CODE_PROGRAM,
    FTR_CODE_THROUGH,  /* a binding or tool that hands its caller's call on: look further up */
    FTR_CODE_INTERNAL, /* MPI calling itself, or a query that a binding or tool added */
    FTR_CODE_HELPER,   /* a binding's own handle, such as the datatype for an array section */
    FTR_CODE_TOOL,     /* work that another tool does of its own accord */
};

/* `direct` says that this frame called the wrapper itself, and `profiling` that it used PMPI_X. */
enum ftr_code_kind ftr_code_judge(const void *code, const struct ftr_function *function,
                                  bool direct, bool profiling);
