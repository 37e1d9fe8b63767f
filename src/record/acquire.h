/* The first step of every wrapper. record/calls/call.h shows the others. */
#pragma once

#include "record/runtime/thread.h"

FTR_EXPORT struct ftr_thread *ftr_thread_acquire_slowly(uintptr_t stack);

/* Begins a wrapper's work; the first use in a process starts the trace. Returns NULL if the call
 * must pass through untraced: in a forked child, after the trace has ended, or when fitrace itself
 * is the caller. Until ftr_enter() or ftr_thread_release(), wrapped calls on this thread pass
 * through, so a wrapper may query its library. Nothing in the recorder changes errno. */
FTR_INLINE struct ftr_thread *ftr_thread_acquire_at(uintptr_t stack)
{
    struct ftr_thread *thread = ftr_self;
    if (FTR_UNLIKELY(!thread || thread->busy || stack >= thread->top->stack ||
                     thread->top == &thread->frames[FTR_MAX_DEPTH] ||
                     ftr_tracing == FTR_TRACING_OFF))
        return ftr_thread_acquire_slowly(stack);
    thread->busy = true;
    thread->stack = stack;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return thread;
}

/* The same, for a wrapper that the program calls directly. */
FTR_INLINE struct ftr_thread *ftr_thread_acquire(void)
{
    return ftr_thread_acquire_at((uintptr_t)__builtin_dwarf_cfa());
}
