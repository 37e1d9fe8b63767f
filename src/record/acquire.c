#include "record/acquire.h"

#include "record/calls/attach.h"
#include "record/process.h"
#include <errno.h>

struct ftr_thread *ftr_thread_acquire_slowly(uintptr_t stack)
{
    if (ftr_tracing == FTR_TRACING_OFF)
        return NULL;
    if (!ftr_self) {
        int saved_errno = errno;
        if (ftr_process_start() && (ftr_self || ftr_thread_attach()))
            ftr_process_run_hooks(FTR_AT_THREAD, ftr_self);
        errno = saved_errno;
    }
    return ftr_thread_acquire_attached(stack);
}
