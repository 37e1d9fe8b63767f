#include "core/caller.h"

#include "record/python/python.h"
#include <errno.h>
#include <string.h>

enum {
    MAX_LEVELS = 12,
    INLINE_FRAME_MAX = 42 * 8, /* bytes of stack in the largest inline function */
};

/* A call whose stack is not known yet. */
struct question {
    struct ftr_thread *thread;
    const struct ftr_function *function;
    struct ftr_caller caller;
    ftr_caller_classifier *classify;
    uint64_t script; /* the interpreter's state */
};

/* An inline function has a small frame, and returns into the same file. */
static bool may_be_inline(const struct ftr_path_frame frame[2])
{
    uint64_t module = frame[0].code >> FTR_CODE_MODULE_SHIFT;
    return frame[1].stack - frame[0].stack < INLINE_FRAME_MAX && module &&
           module == frame[1].code >> FTR_CODE_MODULE_SHIFT;
}

/* Classifies the walk's last frame, and adds the next one if the program's lies further up. */
static enum ftr_code_kind classify_last(const struct question *call, struct ftr_walk *walk)
{
    unsigned level = (unsigned)walk->path.count - 1;
    const struct ftr_path_frame *frame = &walk->path.frames[level];
    struct ftr_origin *origin = ftr_origin_obtain(call->thread, call->function, frame->address);
    enum ftr_code_kind kind = origin ? origin->note : FTR_CODE_UNCLASSIFIED;
    if (kind == FTR_CODE_UNCLASSIFIED)
        kind = call->classify ? call->classify(frame->address, call->function, level,
                                               ftr_caller_detail(call->caller))
                              : FTR_CODE_PROGRAM;
    bool goes_on = (kind == FTR_CODE_THROUGH || kind == FTR_CODE_INLINE) &&
                   level + 1 < MAX_LEVELS && ftr_walk_on(walk);
    if (kind == FTR_CODE_INLINE && !(goes_on && may_be_inline(frame)))
        kind = FTR_CODE_PROGRAM;
    if (origin)
        origin->note = (uint8_t)kind;
    /* Where the stack cannot be followed, the last frame stands for the program. */
    return kind == FTR_CODE_THROUGH && !goes_on ? FTR_CODE_PROGRAM : kind;
}

static struct ftr_site *site_of_walk(const struct question *call, struct ftr_walk *walk)
{
    struct ftr_thread *thread = call->thread;
    struct ftr_path *path = &walk->path;
    size_t level = 0;
    bool through_inline = false, nested = thread->top->site;
    enum ftr_code_kind kind;
    for (; (kind = classify_last(call, walk)) == FTR_CODE_THROUGH || kind == FTR_CODE_INLINE;
         level++)
        through_inline = kind == FTR_CODE_INLINE;
    /* Inside a call that is already logged, a tool's version of it would count twice. */
    if (!through_inline && (kind == FTR_CODE_INTERNAL || (kind == FTR_CODE_TOOL && nested)))
        return NULL;

    /* Of an inline function and its caller, the reader shows the first that is not in a header. */
    size_t first = level - through_inline;
    path->count -= first;
    memmove(path->frames, path->frames + first, path->count * sizeof *path->frames);
    path->at = path->frames[0].code;
    path->outer = through_inline ? path->frames[1].code : 0;
    const void *caller = path->frames[0].address;
    if (nested || kind == FTR_CODE_HELPER) {
        struct ftr_site *site =
            ftr_site_without_path(thread, call->function, caller, path->at, path->outer);
        site->filtered |= kind == FTR_CODE_HELPER;
        struct ftr_origin *origin = level ? NULL : ftr_origin_find(thread, call->function, caller);
        if (origin && origin->note == FTR_CODE_PROGRAM && site != thread->spare_site)
            origin->nested_site = site;
        return site;
    }
    ftr_walk_finish(walk);
    if (call->script)
        ftr_interpreter->add_frames(path);
    return ftr_site_of_path(thread, call->function, caller, path);
}

/* The key of a stack whose checks include fitrace's own frames. They cover the caller's address, so
 * the two halves of `second` cannot mislead. */
FTR_INLINE struct ftr_stack_key key_of(const struct question *call, struct ftr_walk_start start)
{
    struct ftr_stack_key key =
        ftr_caller_key(call->function, call->caller, call->thread->top->site);
    key.owner = (const char *)key.owner + 1;
    key.first += (uintptr_t)start.record - ftr_caller_stack(call->caller);
    key.second ^= call->script;
    return key;
}

static struct ftr_site *find_by_unwinding(const struct question *call, struct ftr_walk_start start)
{
    struct ftr_thread *thread = call->thread;
    struct ftr_walk *walk =
        ftr_walk_begin(thread, start, call->caller.code, ftr_caller_stack(call->caller));
    struct ftr_site *site = walk ? site_of_walk(call, walk) : NULL;
    bool nested = thread->top->site;
    if (!walk || site == thread->spare_site)
        return site;
    if (walk->reads_own_frames || (ftr_interpreter && !nested))
        ftr_stack_remember(thread, key_of(call, start), walk, 0, site);
    else
        ftr_stack_remember(thread, ftr_caller_key(call->function, call->caller, nested), walk,
                           walk->own_checks, site);
    return site;
}

__attribute__((noinline, cold, no_sanitize_address)) static struct ftr_site *
find_slowly(struct question *call, struct ftr_walk_start start)
{
    int saved_errno = errno;
    struct ftr_thread *thread = call->thread;
    if (ftr_code_may_be_gone(thread))
        ftr_sites_review(thread);
    /* A program may load Python long after its first call. */
    if (!ftr_interpreter && !thread->top->site && ftr_python_start())
        call->script = ftr_interpreter->state();
    struct ftr_stack_key usual = ftr_caller_key(call->function, call->caller, thread->top->site);
    struct ftr_site *site;
    if (!ftr_stack_recognise(thread, usual, &site) &&
        !ftr_stack_recognise(thread, key_of(call, start), &site))
        site = find_by_unwinding(call, start);
    errno = saved_errno;
    return site;
}

__attribute__((noinline, no_sanitize_address)) struct ftr_site *
ftr_caller_site_by_stack(struct ftr_thread *thread, const struct ftr_function *function,
                         struct ftr_caller caller, ftr_caller_classifier *classify)
{
    struct ftr_walk_start start = FTR_WALK_START();
    uint64_t script = ftr_interpreter && !thread->top->site ? ftr_interpreter->state() : 0;
    struct ftr_stack_key key =
        key_of(&(struct question){thread, function, caller, classify, script}, start);
    struct ftr_site *site;
    if (FTR_LIKELY(!ftr_code_may_be_gone(thread) && ftr_stack_recognise(thread, key, &site)))
        return site;
    /* The pointer to a local keeps this from being a tail call, which would end the start's frame.
     */
    return find_slowly(&(struct question){thread, function, caller, classify, script}, start);
}
