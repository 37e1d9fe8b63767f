/* The steps that every generated wrapper takes, around those of record/calls/call.h. */
#pragma once

#include "core/caller.h"
#include "record/acquire.h"
#include "record/calls/hot.h"

/* A module's descriptors lie in one section, so a descriptor's address tells whether its function
 * belongs to this layer. */
#define FTR_DESCRIPTOR __attribute__((section("ftr_functions"), used, aligned(8))) static
extern FTR_LOCAL const char ftr_functions_start[] __asm__("__start_ftr_functions");
extern FTR_LOCAL const char ftr_functions_stop[] __asm__("__stop_ftr_functions");

/* What a layer's tables say of all its functions. */
struct ftr_layer {
    ftr_caller_classifier *classify; /* or NULL */
    bool hides_nested;               /* skip a call made directly inside another of this layer */
};

/* What decides a struct's members: the version that the program uses, and the call's flags. */
struct ftr_view {
    uint32_t version;
    uint64_t flags;
};

/* One call, as its wrapper holds it. */
struct ftr_wrapped {
    struct ftr_thread *thread;
    struct ftr_site *site;
    struct ftr_call recorded;
    int saved_errno; /* the wrapper's own queries must not change it */
};

/* False if the call is not traced: the wrapper then calls the real function and nothing else. */
bool ftr_wrapped_begin(struct ftr_wrapped *call, const struct ftr_layer *layer,
                       const struct ftr_function *function, struct ftr_caller caller);
void ftr_wrapped_enter(struct ftr_wrapped *call, const uint64_t *words);
void ftr_wrapped_returned(struct ftr_wrapped *call, bool fruitless);
void ftr_wrapped_leave(struct ftr_wrapped *call, const uint64_t *words);

/* The inline forms, for functions that the tables mark as hot. They do not save errno, so nothing
 * that a hot wrapper calls may change it. */

FTR_INLINE bool ftr_is_inside_layer(const struct ftr_thread *thread)
{
    const struct ftr_site *enclosing = thread->top->site;
    return enclosing && (uintptr_t)enclosing->function - (uintptr_t)ftr_functions_start <
                            (uintptr_t)ftr_functions_stop - (uintptr_t)ftr_functions_start;
}

FTR_INLINE bool ftr_wrapped_begin_hot(struct ftr_wrapped *call, const struct ftr_layer *layer,
                                      const struct ftr_function *function, struct ftr_caller caller)
{
    struct ftr_thread *thread = call->thread = ftr_thread_acquire_at(ftr_caller_stack(caller));
    if (FTR_UNLIKELY(!thread))
        return false;
    if (!(layer->hides_nested && ftr_is_inside_layer(thread))) {
        call->site = ftr_caller_site(thread, function, caller, layer->classify);
        if (FTR_LIKELY(call->site))
            return true;
    }
    ftr_thread_release(thread);
    return false;
}

FTR_INLINE void ftr_wrapped_enter_hot(struct ftr_wrapped *call, const struct ftr_function *function,
                                      const uint64_t *words)
{
    call->recorded = ftr_enter_hot(call->thread, call->site, function, words);
}

FTR_INLINE void ftr_wrapped_returned_hot(struct ftr_wrapped *call, bool fruitless)
{
    ftr_returned_hot(call->thread, call->recorded, fruitless);
}

FTR_INLINE void ftr_wrapped_leave_hot(struct ftr_wrapped *call, const struct ftr_function *function,
                                      const uint64_t *words)
{
    ftr_leave_hot(call->thread, call->recorded, function, words);
}
