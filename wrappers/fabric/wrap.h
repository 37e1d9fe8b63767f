/* The start of every generated wrapper: whose call is this, and from which line? */
#pragma once

#include "fabric/front/entries.h"
#include "record/hot.h"
#include <errno.h>

#define FTR_UNUSED __attribute__((unused))

/* The descriptors lie together, so that an address tells whether a call is one of libfabric's. */
#define FTR_FABRIC_FUNCTION                                                                        \
    __attribute__((section("ftr_fabric_functions"), used, aligned(8))) static
extern const char ftr_fabric_functions_start[] __asm__("__start_ftr_fabric_functions");
extern const char ftr_fabric_functions_stop[] __asm__("__stop_ftr_fabric_functions");

/* What a site's `note` says of its caller. */
enum ftr_caller_note {
    FTR_CALLER_UNSEEN,
    FTR_CALLER_PROGRAM,
    FTR_CALLER_PROVIDER,
    FTR_CALLER_UNOPTIMISED, /* perhaps one of the headers' inline functions, in a frame of its own
                             */
};

struct ftr_site *ftr_fabric_site_slowly(struct ftr_thread *thread, struct ftr_site *site,
                                        void *const *frame, const void *stack, unsigned depth);

FTR_INLINE bool ftr_is_inside_fabric(const struct ftr_thread *thread)
{
    const struct ftr_site *enclosing = thread->top->site;
    return enclosing &&
           (uintptr_t)enclosing->function - (uintptr_t)ftr_fabric_functions_start <
               (uintptr_t)ftr_fabric_functions_stop - (uintptr_t)ftr_fabric_functions_start;
}

/* NULL if the call must pass through, and then the thread is released. That is so for libfabric's
 * own calls: those inside another of its calls, and those from its threads. `depth` is how many
 * inline functions stand between the user's line and the slot. */
FTR_INLINE struct ftr_site *ftr_fabric_site(struct ftr_thread *thread,
                                            const struct ftr_function *function,
                                            struct ftr_caller caller, unsigned depth)
{
    if (FTR_UNLIKELY(!thread))
        return NULL;
    if (ftr_is_inside_fabric(thread)) {
        ftr_thread_release(thread);
        return NULL;
    }
    struct ftr_site *site = ftr_site_find(thread, function, caller.address, NULL);
    if (FTR_LIKELY(site->note == FTR_CALLER_PROGRAM))
        return site;
    return ftr_fabric_site_slowly(thread, site, caller.frame, caller.stack, depth);
}
