#include "core/caller.h"

#include "core/frames.h"
#include "record/loader/loaded.h"
#include <errno.h>

enum {
    MAX_FRAMES = 12,
    INLINE_FRAME_MAX = 42, /* words of stack in the largest inline function */
};

/* What a site's note holds. */
union note {
    uintptr_t word;
    struct {
        uint16_t kind;
        struct ftr_frame_shape shape; /* only for FTR_CODE_THROUGH and FTR_CODE_INLINE */
    };
};

_Static_assert(sizeof(union note) == sizeof(uintptr_t) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "ftr_caller_site() compares a whole note with FTR_CODE_PROGRAM");

FTR_INLINE struct ftr_site *site_to_record(const struct ftr_thread *thread, struct ftr_site *site,
                                           enum ftr_code_kind kind)
{
    /* Inside a call that is already logged, a tool's version of it would count twice. */
    if (kind == FTR_CODE_INTERNAL || (kind == FTR_CODE_TOOL && thread->top->site))
        return NULL;
    return site;
}

/* An inline function has a small frame of a fixed shape, and returns into the same file. */
static bool may_be_inline(const struct ftr_caller_frame frame[2])
{
    struct ftr_loaded inner, outer;
    return frame->shape.size && frame->shape.size < INLINE_FRAME_MAX &&
           ftr_loaded_find(frame[0].code, &inner) && ftr_loaded_find(frame[1].code, &outer) &&
           inner.name == outer.name;
}

/* Classifies and measures each frame up to the program's. Where the stack cannot be followed that
 * far, the outermost frame that was reached stands for the program. */
static struct ftr_site *learn_by_unwinding(struct ftr_thread *thread, struct ftr_site *site,
                                           unsigned detail, ftr_caller_classifier *classify)
{
    struct ftr_caller_frame frames[MAX_FRAMES];
    size_t count = 0;
    const void *inline_callee = NULL;
    for (unsigned level = 0;; level++) {
        union note note = {site->note};
        if (note.kind == FTR_CODE_UNCLASSIFIED)
            note.kind = classify(site->caller, site->function, level, detail);
        site->filtered |= note.kind == FTR_CODE_HELPER;
        bool goes_on = note.kind == FTR_CODE_THROUGH || note.kind == FTR_CODE_INLINE;
        if (goes_on && level == 0)
            count = ftr_caller_frames(thread->stack, frames, MAX_FRAMES);
        goes_on = goes_on && level + 1 < count && frames[level].code == site->caller;
        if (goes_on)
            note.shape = frames[level].shape;
        if (note.kind == FTR_CODE_INLINE && !(goes_on && may_be_inline(&frames[level]))) {
            note.word = FTR_CODE_PROGRAM;
            goes_on = false;
        }
        site->note = note.word;
        if (!goes_on)
            return inline_callee
                       ? ftr_site_find(thread, site->function, inline_callee, site->caller)
                       : site_to_record(thread, site, note.kind);
        inline_callee = note.kind == FTR_CODE_INLINE ? site->caller : NULL;
        site = ftr_site_find(thread, site->function, frames[level + 1].code, NULL);
    }
}

__attribute__((noinline, cold)) static struct ftr_site *learn(struct ftr_thread *thread,
                                                              struct ftr_site *site,
                                                              unsigned detail,
                                                              ftr_caller_classifier *classify)
{
    int saved_errno = errno;
    site = learn_by_unwinding(thread, site, detail, classify);
    errno = saved_errno;
    return site;
}

/* Steps over the frames of one kind. Returns the first site of another kind, or NULL if a frame
 * has no shape yet. `callee` is left at the last frame that was stepped over. */
__attribute__((no_sanitize_address)) FTR_INLINE struct ftr_site *
step_over(struct ftr_thread *thread, struct ftr_site *site, enum ftr_code_kind kind,
          const void **callee)
{
    const uintptr_t *stack = (const uintptr_t *)thread->stack;
    union note note = {site->note};
    while (note.kind == kind) {
        const void *caller = ftr_frame_step(note.shape, &stack);
        if (FTR_UNLIKELY(!caller))
            return NULL;
        *callee = site->caller;
        site = ftr_site_find(thread, site->function, caller, NULL);
        note.word = site->note;
    }
    return note.kind == FTR_CODE_UNCLASSIFIED ? NULL : site;
}

__attribute__((no_sanitize_address)) struct ftr_site *
ftr_caller_site_slowly(struct ftr_thread *thread, struct ftr_site *first, unsigned detail,
                       ftr_caller_classifier *classify)
{
    const void *callee = NULL;
    struct ftr_site *site;
    if ((union note){first->note}.kind == FTR_CODE_INLINE) {
        /* The reader shows the first of the two addresses whose line is not in a header. */
        if ((site = step_over(thread, first, FTR_CODE_INLINE, &callee)))
            return ftr_site_find(thread, site->function, callee, site->caller);
    } else if ((site = step_over(thread, first, FTR_CODE_THROUGH, &callee))) {
        return site_to_record(thread, site, (union note){site->note}.kind);
    }
    return learn(thread, first, detail, classify);
}
