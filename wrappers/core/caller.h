/* Tells whose call this is, and through which path it came.
 *
 * A binding, another tool or a header's inline function may stand between the program and the
 * wrapper. A stack is unwound and classified once, and later recognised by its return addresses. */
#pragma once

#include "record/calls/site.h"
#include "record/paths/cache.h"

/* Who called a wrapper. FTR_CALLER() must be evaluated in the function that was called. */
struct ftr_caller {
    const void *code;           /* the return address */
    uintptr_t stack_and_detail; /* the stack is aligned, so its two lowest bits are free */
};

/* `detail` is a number from 0 to 3 that the layer's classifier gets. */
#define FTR_CALLER(detail)                                                                         \
    ((struct ftr_caller){__builtin_return_address(0), (uintptr_t)__builtin_dwarf_cfa() + (detail)})

FTR_INLINE unsigned ftr_caller_detail(struct ftr_caller caller)
{
    return caller.stack_and_detail & 3;
}

FTR_INLINE uintptr_t ftr_caller_stack(struct ftr_caller caller)
{
    return caller.stack_and_detail - ftr_caller_detail(caller);
}

FTR_INLINE struct ftr_caller ftr_caller_with_detail(struct ftr_caller caller, unsigned detail)
{
    return (struct ftr_caller){caller.code, ftr_caller_stack(caller) + detail};
}

/* Whose code a return address lies in. */
enum ftr_code_kind {
    FTR_CODE_UNCLASSIFIED,
    FTR_CODE_PROGRAM,
    FTR_CODE_THROUGH,  /* a binding or tool that hands its caller's call on: look further up */
    FTR_CODE_INLINE,   /* perhaps a header's inline function that the compiler left as a function */
    FTR_CODE_INTERNAL, /* the library calling itself, or a query that a binding or tool added */
    FTR_CODE_HELPER,   /* a binding making a handle of its own: tracked, but not recorded */
    FTR_CODE_TOOL,     /* work that another tool does of its own accord */
};

/* A layer's rule. `level` is 0 for the frame that called the wrapper. It may be slow, since its
 * answer is kept with the address. */
typedef enum ftr_code_kind ftr_caller_classifier(const void *code,
                                                 const struct ftr_function *function,
                                                 unsigned level, unsigned detail);

/* Most stacks are known by the caller and the frames above it, and are stored under this key. */
FTR_INLINE struct ftr_stack_key ftr_caller_key(const struct ftr_function *function,
                                               struct ftr_caller caller, bool nested)
{
    return (struct ftr_stack_key){function, caller.stack_and_detail + (nested ? 4 : 0),
                                  (uintptr_t)caller.code};
}

/* For the others: new stacks, scripts, and frames whose frame pointer a wrapper has saved. */
struct ftr_site *ftr_caller_site_by_stack(struct ftr_thread *thread,
                                          const struct ftr_function *function,
                                          struct ftr_caller caller,
                                          ftr_caller_classifier *classify);

/* The site of the program's path, or NULL if the call is not the program's and must pass through. A
 * call that is nested in another has no path. With no classifier, every caller is the program. The
 * thread must have been acquired at the caller's stack. Keeps errno. */
FTR_INLINE struct ftr_site *ftr_caller_site(struct ftr_thread *thread,
                                            const struct ftr_function *function,
                                            struct ftr_caller caller,
                                            ftr_caller_classifier *classify)
{
    if (FTR_LIKELY(!ftr_code_may_be_gone(thread))) {
        bool nested = thread->top->site;
        if (FTR_UNLIKELY(nested)) {
            const struct ftr_origin *origin = ftr_origin_find(thread, function, caller.code);
            if (FTR_LIKELY(origin && origin->nested_site))
                return origin->nested_site;
        }
        struct ftr_site *site;
        if (FTR_LIKELY(
                ftr_stack_recognise(thread, ftr_caller_key(function, caller, nested), &site)))
            return site;
    }
    return ftr_caller_site_by_stack(thread, function, caller, classify);
}
