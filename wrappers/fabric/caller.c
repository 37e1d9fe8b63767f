/* Tells a call from libfabric itself, and one from an inline function of its headers that the
 * compiler left as a function. */
#include "fabric/library.h"
#include "record/loader/loaded.h"
#include <fnmatch.h>
#include <string.h>

enum {
    INLINE_CODE_MAX = 400,    /* bytes in the largest inline function */
    FORWARDER_CODE_MAX = 128, /* in one that only calls another */
};

static bool is_libfabric(const char *path)
{
    const char *name = basename(path);
    return fnmatch("libfabric[.-]*so*", name, 0) == 0 || fnmatch("lib*-fi.so*", name, 0) == 0;
}

/* True if the function that holds `code` began at most `reach` bytes earlier by setting up a frame
 * pointer, and, with `spills`, by storing its first argument as unoptimised code does. */
static bool has_frame(const uint8_t *code, const struct ftr_loaded *file, size_t reach, bool spills)
{
#if defined(__x86_64__)
    static const uint8_t push_and_move[] = {0x55, 0x48, 0x89, 0xe5};
    static const uint8_t store_first_argument[] = {0x48, 0x89, 0x7d};
    for (size_t back = sizeof push_and_move; back < reach; back++) {
        if (!file->readable || (uintptr_t)code - back < file->segment)
            break;
        if (memcmp(code - back, push_and_move, sizeof push_and_move) == 0)
            return !spills || memmem(code - back, back < 28 ? back : 28, store_first_argument,
                                     sizeof store_first_argument);
    }
    return false;
#else
    (void)code, (void)file, (void)reach;
    return !spills; /* aarch64 code keeps frame records at every level of optimisation */
#endif
}

/* `forwarders` is how many inline functions stand above the one that calls the slot. */
enum ftr_code_kind ftr_fabric_classify_caller(const void *code, const struct ftr_function *function,
                                              unsigned level, unsigned forwarders)
{
    (void)function;
    struct ftr_loaded file;
    if (level > forwarders || !ftr_loaded_find(code, &file))
        return FTR_CODE_PROGRAM;
    if (is_libfabric(file.name)) {
        ftr_library_called_itself(ftr_self);
        return FTR_CODE_INTERNAL;
    }
    return has_frame(code, &file, level ? FORWARDER_CODE_MAX : INLINE_CODE_MAX, level)
               ? FTR_CODE_INLINE
               : FTR_CODE_PROGRAM;
}
