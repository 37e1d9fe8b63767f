/* Walks stacks with libunwind. All but ftr_unwind_load() is safe in a signal handler. */
#pragma once

#include "record/python/stack.h"
#include "record/runtime/thread.h"
#include <ucontext.h>

enum {
    FTR_MAX_FRAMES = 128
};

struct ftr_stack_frame {
    const void *code; /* a return address */
    uintptr_t stack;  /* the stack pointer once control is back at `code`: the callee's CFA */
};

/* Filled frame by frame, so that a walk which is abandoned keeps what it had. */
struct ftr_backtrace {
    size_t count;
    bool cut; /* outer frames are missing */
    struct ftr_stack_frame frames[FTR_MAX_FRAMES];
    bool exact[FTR_MAX_FRAMES]; /* the instruction itself, not a return address */
    struct ftr_python_stack python;
};

void ftr_unwind_load(void);

/* Says whether the caller's next walks are of another thread, which may end meanwhile and take its
 * stack with it. Such walks are slower. */
void ftr_unwind_other_thread(bool other);

/* `interrupted` says that the context is a signal's, and not one from getcontext(). */
void ftr_backtrace_take(struct ftr_backtrace *trace, const ucontext_t *context, bool interrupted);
void ftr_backtrace_add(struct ftr_backtrace *trace, struct ftr_stack_frame frame, bool exact);
void ftr_backtrace_drop_own(struct ftr_backtrace *trace);

/* Adds the Python frames of the thread that was walked. `tid` is 0 for the calling thread. */
void ftr_backtrace_add_python(struct ftr_backtrace *trace, pid_t tid);

/* Puts `backtrace`, and `backtrace_cut` if frames are missing, into an open event. */
void ftr_backtrace_put(struct ftr_thread *thread, const struct ftr_backtrace *trace);

/* Where the function that holds this return address begins, or 0. */
uintptr_t ftr_function_start(const void *code);

#if defined(__x86_64__)
#define FTR_CONTEXT_PC(context) ((context)->uc_mcontext.gregs[REG_RIP])
#define FTR_CONTEXT_SP(context) ((context)->uc_mcontext.gregs[REG_RSP])
#elif defined(__aarch64__)
#define FTR_CONTEXT_PC(context) ((context)->uc_mcontext.pc)
#define FTR_CONTEXT_SP(context) ((context)->uc_mcontext.sp)
#endif
