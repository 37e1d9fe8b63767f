/* A call path, while it is being put together. */
#pragma once

#include "format/layout.h"
#include <stdbool.h>

struct ftr_path_frame {
    uint64_t code;       /* a code word */
    const void *address; /* where the frame goes on; NULL for a script's frame */
    uintptr_t stack;     /* its stack pointer */
    uintptr_t cfa;       /* its caller's stack pointer; 0 until the frame has been unwound */
    uintptr_t pointer;   /* its frame pointer, if unwinding it needs that; else 0 */
};

struct ftr_path {
    /* The code words that give `at`. If `at` may lie in a header's inline function that was not
     * inlined, `outer` is the frame above it, and the reader picks; otherwise it is 0. */
    uint64_t at, outer;
    size_t count;
    bool cut;                                   /* outer frames are missing */
    struct ftr_path_frame frames[FTR_MAX_PATH]; /* innermost first */
};

/* Gives the frames of a script. Both functions run on the calling thread, and only for calls that
 * are not nested in another. */
struct ftr_interpreter {
    /* A hash of the thread's script frames, or 0 if it has none. Runs on every call, and keeps
     * errno. */
    uint64_t (*state)(void);
    /* Puts those frames among the native ones, and may move `at` to one. Runs when the state is not
     * 0 and is new for this stack. It may run again for both, and must then give the same words. */
    void (*add_frames)(struct ftr_path *path);
};

extern FTR_EXPORT const struct ftr_interpreter *ftr_interpreter; /* or NULL */
