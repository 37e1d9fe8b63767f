/* Ends the trace of a process that skips its exit handlers. */
#include "record/exit.h"
#include "record/runtime/libc.h"
#include <stdlib.h>
#include <unistd.h>

FTR_EXPORT void _exit(int status)
{
    ftr_before_immediate_exit(status);
    ((void (*)(int))ftr_libc(FTR_LIBC_EXIT))(status);
    __builtin_unreachable();
}

FTR_EXPORT void _Exit(int status)
{
    _exit(status);
}

FTR_EXPORT void quick_exit(int status)
{
    ftr_before_quick_exit(status);
    ((void (*)(int))ftr_libc(FTR_LIBC_QUICK_EXIT))(status);
    __builtin_unreachable();
}
