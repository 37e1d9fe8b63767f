#include "core/call.h"

#include <errno.h>

bool ftr_wrapped_begin(struct ftr_wrapped *call, const struct ftr_layer *layer,
                       const struct ftr_function *function, struct ftr_caller caller)
{
    if (!ftr_wrapped_begin_hot(call, layer, function, caller))
        return false;
    call->recorded = (struct ftr_call){0};
    call->saved_errno = errno;
    return true;
}

void ftr_wrapped_enter(struct ftr_wrapped *call, const uint64_t *words)
{
    errno = call->saved_errno;
    call->recorded = ftr_enter(call->thread, call->site, words);
}

void ftr_wrapped_returned(struct ftr_wrapped *call, bool fruitless)
{
    ftr_returned(call->thread, call->recorded, fruitless);
    call->saved_errno = errno;
}

void ftr_wrapped_leave(struct ftr_wrapped *call, const uint64_t *words)
{
    ftr_leave(call->thread, call->recorded, words);
    errno = call->saved_errno;
}
