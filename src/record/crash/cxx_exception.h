/* Asks the C++ run-time library about the calling thread's exception. It must be a shared library,
 * libstdc++ or libc++abi. */
#pragma once

#include "record/crash/unwind.h"
#include "record/encoding/exception.h"

struct ftr_cxx_exception {
    char type[512], message[FTR_EXCEPTION_TEXT_READ];
};

/* True if the trace passes through std::terminate(), or what stands for it. */
bool ftr_cxx_is_terminating(const struct ftr_backtrace *trace);

/* Describes the exception that the thread is handling, or that nothing caught. `type` stays empty
 * if there is none. This calls what() and uses the heap, so run it under ftr_guard_run(). */
void ftr_cxx_exception_read(void *exception);
