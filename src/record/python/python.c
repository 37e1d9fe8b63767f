#include "record/python/python.h"

#include "base/find.h"
#include "record/loader/loaded.h"
#include "record/python/interpreter.h"
#include "record/python/uncaught.h"
#include <errno.h>
#include <string.h>

static bool is_in_interpreter(const struct ftr_path_frame *frame, struct ftr_loaded *file)
{
    return ftr_loaded_find((const char *)frame->address - 1, file) && file->base == ftr_python.base;
}

/* How many of the Python frames from `first` on this native frame runs. */
static size_t count_run_by(const struct ftr_path_frame *frame, const struct ftr_path_frame *end,
                           struct ftr_exports exports, const struct ftr_python_stack *python,
                           size_t first)
{
    if (first < python->count && !python->frames[first].mark) {
        const char *name = ftr_export_holding(exports, frame->address);
        return name && strcmp(name, "_PyEval_EvalFrameDefault") == 0;
    }
    size_t count = 0;
    for (size_t i = first; i < python->count && frame + 1 < end; i++)
        if (python->frames[i].mark >= frame->stack && python->frames[i].mark < frame[1].stack)
            count = i + 1 - first;
    return count;
}

static void append(struct ftr_path *path, struct ftr_path_frame frame)
{
    if (path->count < FTR_MAX_PATH)
        path->frames[path->count++] = frame;
    else
        path->cut = true;
}

/* Python frames that find no place go to the end of a cut path, and otherwise after the
 * interpreter's last frame. The program's entry point may be in its file too, but stands alone.
 * Once main() has returned, the frames of sys.exit() go after exit(). */
static size_t place_of_rest(const struct ftr_path *path)
{
    struct ftr_loaded file;
    for (size_t i = path->count; !path->cut && i-- > 1;) {
        if (is_in_interpreter(&path->frames[i], &file) &&
            is_in_interpreter(&path->frames[i - 1], &file))
            return i;
    }
    for (size_t i = 0; !path->cut && i < path->count; i++) {
        const char *call = (const char *)path->frames[i].address - 1;
        const char *name = ftr_export_holding(ftr_exports_around(call), call);
        if (name && strcmp(name, "exit") == 0)
            return i;
    }
    return path->count;
}

void ftr_python_merge(struct ftr_path *path, const struct ftr_python_stack *python,
                      bool keep_innermost)
{
    if (!python->count)
        return;
    struct ftr_path_frame native[FTR_MAX_PATH];
    const struct ftr_path_frame *end = mempcpy(native, path->frames, path->count * sizeof *native);
    const struct ftr_path_frame *last = native + place_of_rest(path);
    struct ftr_loaded file;
    keep_innermost &= path->count && native->code & FTR_CODE_EXACT;
    size_t placed = 0;
    path->count = 0;
    for (const struct ftr_path_frame *frame = native; frame <= end; frame++) {
        bool is_interpreters = frame < end && is_in_interpreter(frame, &file);
        size_t count = frame == last     ? python->count - placed
                       : is_interpreters ? count_run_by(frame, end, file.exports, python, placed)
                                         : 0;
        bool stays = !is_interpreters || !ftr_python.has_own_file ||
                     (keep_innermost && !placed && (!count || frame == native));
        if (frame < end && stays)
            append(path, *frame);
        for (; count; count--)
            append(path, (struct ftr_path_frame){.code = python->frames[placed++].line.code});
        if (placed == python->count && python->cut)
            break;
    }
    path->cut |= python->cut;
}

/* These only hand a script's call on to the C function that it names. */
static bool is_binding(const struct ftr_path_frame *frame)
{
    static const char *const names[] = {"*/mpi4py/*", "*/_ctypes.*", "*/_cffi_backend.*",
                                        "*/libffi[.-]*", NULL};
    struct ftr_loaded file;
    return !ftr_loaded_find((const char *)frame->address - 1, &file) ||
           file.base == ftr_python.base || ftr_matches_any(file.name, names);
}

static void add_frames(struct ftr_path *path)
{
    int saved_errno = errno;
    struct ftr_python_stack python;
    ftr_python_frames_take(&python, 0);
    ftr_python_merge(path, &python, false);
    size_t bindings = 0, first = 0;
    while (bindings < path->count && path->frames[bindings].address &&
           is_binding(&path->frames[bindings]))
        bindings++;
    while (first < python.count && python.frames[first].line.is_binding)
        first++;
    if (bindings < path->count && !path->frames[bindings].address) {
        path->at = python.frames[first < python.count ? first : 0].line.code;
        path->outer = 0;
    }
    ftr_python_watch_for_uncaught();
    errno = saved_errno;
}

bool ftr_python_start(void)
{
    static const struct ftr_interpreter interpreter = {ftr_python_frames_hash, add_frames};
    int saved_errno = errno;
    bool is_new = ftr_python_find();
    if (is_new) {
        ftr_python_lines_start();
        __atomic_store_n(&ftr_interpreter, &interpreter, __ATOMIC_RELEASE);
        ftr_python_watch_for_uncaught();
    }
    errno = saved_errno;
    return is_new;
}
