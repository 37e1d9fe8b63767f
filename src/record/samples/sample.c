/* The live thread does the walking. The unwinder takes the loader's lock, so it must not run in a
 * handler that may have interrupted the loader. */
#include "record/samples/sample.h"

#include "base/hash.h"
#include "record/loader/loaded.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/proc.h"
#include "record/samples/frame_pointer.h"
#include "record/samples/hold.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE_NS = 100000000,
    STEP_NS = 5000000,
};

/* Held while the loader's list is read, and across fork(). Otherwise a child could inherit the lock
 * on that list, which glibc does not reset. */
static pthread_mutex_t walking = PTHREAD_MUTEX_INITIALIZER;

static void lock(void)
{
    pthread_mutex_lock(&walking);
}

static void unlock(void)
{
    pthread_mutex_unlock(&walking);
}

static void guard_forks(void)
{
    pthread_atfork(lock, unlock, unlock);
}

static void walk(struct ftr_sample *sample, pid_t tid, ucontext_t context)
{
    struct ftr_backtrace *trace = &sample->trace;
    lock();
    ftr_unwind_other_thread(true);
    ftr_backtrace_take(trace, &context, !sample->asleep);
    if (sample->asleep && trace->cut && trace->count < FTR_MAX_FRAMES &&
        ftr_frame_pointer_recover(&context, trace->frames[trace->count - 1])) {
        struct ftr_backtrace longer;
        ftr_backtrace_take(&longer, &context, false);
        if (!longer.cut || longer.count == FTR_MAX_FRAMES)
            *trace = longer;
    }
    ftr_unwind_other_thread(false);
    ftr_backtrace_drop_own(trace);
    ftr_backtrace_add_python(trace, tid);
    unlock();
}

/* For a sleeping thread the kernel gives a line that ends in its stack pointer and its position. */
static bool read_sleep(pid_t tid, char *line, size_t size)
{
    return ftr_read_thread_file(tid, "syscall", line, size) && strchr(line, ' ');
}

/* A thread that takes short naps may run during every walk. Then two walks must agree, and
 * `earlier` has the key of the last. */
static bool walk_sleeper(struct ftr_sample *sample, pid_t tid, uint64_t *earlier)
{
    char line[256], again[sizeof line];
    int64_t worked = ftr_clock_ns(ftr_cpu_clock(tid));
    if (!read_sleep(tid, line, sizeof line))
        return false;
    const char *code = strrchr(line, ' '), *stack = memrchr(line, ' ', (size_t)(code - line));
    if (!stack)
        return false;
    ucontext_t context = {0};
    FTR_CONTEXT_PC(&context) = (greg_t)strtoull(code, NULL, 16);
    FTR_CONTEXT_SP(&context) = (greg_t)strtoull(stack, NULL, 16);
    sample->asleep = true;
    sample->system_call = strtol(line, NULL, 10);
    walk(sample, tid, context);
    uint64_t before = *earlier;
    *earlier = ftr_sample_key(sample);
    return read_sleep(tid, again, sizeof again) && strcmp(line, again) == 0 &&
           (ftr_clock_ns(ftr_cpu_clock(tid)) == worked || *earlier == before);
}

bool ftr_sample_take(struct ftr_sample *sample, pid_t tid)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_forks);
    uint64_t earlier = 0, end = ftr_monotonic_ns() + PATIENCE_NS;
    bool taken = walk_sleeper(sample, tid, &earlier);
    if (!taken && ftr_hold_begin(tid)) {
        const ucontext_t *context = NULL;
        while (!taken && !context && ftr_monotonic_ns() < end) {
            context = ftr_hold_await(STEP_NS);
            taken = !context && walk_sleeper(sample, tid, &earlier);
        }
        /* A thread that is held sleeps too, in the handler. */
        context = context ? context : ftr_hold_await(0);
        if (context) {
            sample->asleep = false;
            walk(sample, tid, *context);
        }
        bool stood = ftr_hold_end();
        taken = context ? stood : taken;
    }
    if (!taken)
        *sample = (struct ftr_sample){0};
    return taken;
}

uint64_t ftr_sample_key(const struct ftr_sample *sample)
{
    uint64_t key = 1 + sample->asleep;
    for (size_t i = 0; i < sample->trace.count; i++)
        key = ftr_mix(key, (uintptr_t)sample->trace.frames[i].code);
    for (size_t i = 0; i < sample->trace.python.count; i++)
        key = ftr_mix(key, sample->trace.python.frames[i].line.code);
    return key;
}

const char *ftr_sample_file(const struct ftr_sample *sample, size_t frame)
{
    struct ftr_loaded file = {.name = ""};
    lock();
    ftr_loaded_find(sample->trace.frames[frame].code, &file);
    unlock();
    return basename(file.name);
}

void ftr_sample_put(struct ftr_thread *out, const struct ftr_sample *sample)
{
    lock();
    ftr_backtrace_put(out, &sample->trace);
    unlock();
}
