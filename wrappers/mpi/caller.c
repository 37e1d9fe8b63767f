#include "mpi/caller.h"
#include "mpi/caller_code.h"
#include "mpi/caller_stack.h"
#include <errno.h>

enum {
    MAX_FRAMES = 12
};

union note {
    uintptr_t word;
    struct {
        uint16_t kind;
        struct ftr_frame_shape shape; /* only for FTR_CODE_THROUGH */
    };
};

_Static_assert(sizeof(union note) == sizeof(uintptr_t) &&
                   (int)FTR_CODE_PROGRAM == FTR_MPI_NOTE_PROGRAM &&
                   __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the note of the program's own line is FTR_MPI_NOTE_PROGRAM");

FTR_INLINE struct ftr_site *verdict(const struct ftr_thread *thread, struct ftr_site *site,
                                    enum ftr_code_kind kind)
{
    /* Inside a call that is already logged, a tool's version of it would count twice. */
    if (kind == FTR_CODE_INTERNAL || (kind == FTR_CODE_TOOL && thread->top->site))
        return NULL;
    return site;
}

static enum ftr_code_kind judged(struct ftr_site *site, bool direct, bool profiling)
{
    union note note = {site->note};
    if (note.kind == FTR_CODE_UNJUDGED) {
        note.kind = ftr_code_judge(site->caller, site->function, direct, profiling);
        site->note = note.word;
        if (note.kind == FTR_CODE_HELPER)
            site->filtered = true; /* so that its handle is tracked, with no record */
    }
    return note.kind;
}

/* Where the stack cannot be followed to the program, the outermost frame that was reached stands.
 */
static struct ftr_site *learn_by_unwinding(struct ftr_thread *thread, struct ftr_site *site,
                                           bool profiling)
{
    enum ftr_code_kind kind = judged(site, true, profiling);
    struct ftr_caller_frame frames[MAX_FRAMES];
    size_t count = 0;
    if (kind == FTR_CODE_THROUGH)
        count = ftr_caller_frames(thread->stack, frames, MAX_FRAMES);
    if (count && frames[0].code != site->caller)
        return site;
    for (size_t i = 1; i < count && kind == FTR_CODE_THROUGH; i++) {
        site->note = (union note){.kind = kind, .shape = frames[i - 1].shape}.word;
        site = ftr_site_find(thread, site->function, frames[i].code, NULL);
        kind = judged(site, false, profiling);
    }
    return verdict(thread, site, kind);
}

__attribute__((noinline, cold)) static struct ftr_site *learn(struct ftr_thread *thread,
                                                              struct ftr_site *site, bool profiling)
{
    int saved_errno = errno;
    site = learn_by_unwinding(thread, site, profiling);
    errno = saved_errno;
    return site;
}

__attribute__((no_sanitize_address)) struct ftr_site *
ftr_mpi_site_beyond(struct ftr_thread *thread, struct ftr_site *first, bool profiling)
{
    const uintptr_t *stack = (const uintptr_t *)thread->stack;
    struct ftr_site *site = first;
    union note note = {site->note};
    while (note.kind == FTR_CODE_THROUGH) {
        const void *caller = ftr_frame_step(note.shape, &stack);
        if (FTR_UNLIKELY(!caller))
            return learn(thread, first, profiling);
        site = ftr_site_find(thread, first->function, caller, NULL);
        note.word = site->note;
    }
    if (FTR_UNLIKELY(note.kind == FTR_CODE_UNJUDGED))
        return learn(thread, first, profiling);
    return verdict(thread, site, note.kind);
}
