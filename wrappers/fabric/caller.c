/* Learns, once for each place, whether a call comes from libfabric itself or from an inline
 * function that the compiler left as a function. */
#include "fabric/hooks.h"
#include "fabric/segment.h"
#include "fabric/wrap.h"
#include <fnmatch.h>
#include <string.h>

enum {
    INLINE_FRAME_MAX = 320, /* bytes of stack in the largest inline function, and of its code */
    INLINE_CODE_MAX = 400,
    FORWARDER_CODE_MAX = 128, /* in one that only calls another */
};

static bool is_libfabric(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return fnmatch("libfabric[.-]*so*", name, 0) == 0 || fnmatch("lib*-fi.so*", name, 0) == 0;
}

/* True if the function that holds `address` began at most `reach` bytes earlier by setting up a
 * frame pointer, and, with `spills`, by storing its first argument as unoptimised code does. */
static bool has_frame(const void *address, struct ftr_segment code, size_t reach, bool spills)
{
#if defined(__x86_64__)
    static const uint8_t push_and_move[] = {0x55, 0x48, 0x89, 0xe5};
    static const uint8_t store_first_argument[] = {0x48, 0x89, 0x7d};
    const uint8_t *end = address;
    for (size_t back = sizeof push_and_move; back < reach; back++) {
        if (!code.readable || (uintptr_t)address - back < code.start)
            break;
        if (memcmp(end - back, push_and_move, sizeof push_and_move) == 0)
            return !spills || memmem(end - back, back < 28 ? back : 28, store_first_argument,
                                     sizeof store_first_argument);
    }
    return false;
#else
    (void)address, (void)code, (void)reach;
    return !spills; /* aarch64 code keeps frame records at every level of optimisation */
#endif
}

/* A frame record holds the caller's frame pointer, then the return address. An inline function's
 * is near, and returns into the same file. */
static bool is_inline_frame(void *const *frame, const void *below, struct ftr_segment code)
{
    uintptr_t distance = (uintptr_t)frame - (uintptr_t)below;
    return distance < INLINE_FRAME_MAX && distance % sizeof *frame == 0 &&
           (uintptr_t)frame[1] - code.start < code.end - code.start;
}

static enum ftr_caller_note classify(const void *address, void *const *frame, const void *stack)
{
    struct ftr_segment code = ftr_segment_of(address);
    if (is_libfabric(code.file))
        return FTR_CALLER_PROVIDER;
    return has_frame(address, code, INLINE_CODE_MAX, false) && is_inline_frame(frame, stack, code)
               ? FTR_CALLER_UNOPTIMISED
               : FTR_CALLER_PROGRAM;
}

struct ftr_site *ftr_fabric_site_slowly(struct ftr_thread *thread, struct ftr_site *site,
                                        void *const *frame, const void *stack, unsigned depth)
{
    if (site->note == FTR_CALLER_UNSEEN) {
        int saved_errno = errno;
        site->note = classify(site->caller, frame, stack);
        if (site->note == FTR_CALLER_PROVIDER)
            ftr_library_acted_alone(thread);
        errno = saved_errno;
    }
    if (site->note == FTR_CALLER_PROVIDER) {
        ftr_thread_release(thread);
        return NULL;
    }
    if (site->note == FTR_CALLER_PROGRAM || (uintptr_t)frame - (uintptr_t)stack >= INLINE_FRAME_MAX)
        return site;

    /* The reader takes the first of two addresses that is not in a header. */
    const void *inner = site->caller;
    for (; depth > 1; depth--) {
        struct ftr_segment code = ftr_segment_of(inner);
        if (!has_frame(inner, code, INLINE_CODE_MAX, true) ||
            !has_frame(frame[1], code, FORWARDER_CODE_MAX, true) ||
            !is_inline_frame(frame[0], frame, code))
            break;
        inner = frame[1];
        frame = frame[0];
    }
    return ftr_site_find(thread, site->function, inner, frame[1]);
}
