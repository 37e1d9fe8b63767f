#include "record/crash/unwind.h"

#include "record/crash/report.h"
#include "record/encoding/define.h"
#include "record/loader/loaded.h"
#include "record/loader/module.h"
#include "record/python/python.h"
#include "record/runtime/message.h"
#include "record/runtime/proc.h"
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#define UNW_LOCAL_ONLY
#include <libunwind.h>

/* libunwind's names are macros for symbols that carry the architecture. */
#define QUOTE(name) #name
#define SYMBOL(library, name) dlsym(library, QUOTE(name))

enum {
    PAGE_BITS = 12, /* the smallest page */
};

static struct {
    __typeof__(unw_init_local2) *init;
    __typeof__(unw_step) *step;
    __typeof__(unw_get_reg) *get_register;
    __typeof__(unw_is_signal_frame) *is_signal_frame;
    __typeof__(unw_get_proc_info_by_ip) *find_function;
    __typeof__(unw_get_accessors) *accessors;
    unw_addr_space_t *space;
    __typeof__(((unw_accessors_t *)0)->access_mem) access_memory;
} unwind;

static char module_folder[PATH_MAX];
static __thread uintptr_t readable_page __attribute__((tls_model("initial-exec")));
static __thread bool walks_other_thread __attribute__((tls_model("initial-exec")));

/* libunwind's own check writes to a pipe, whose descriptors the program may have closed and reused
 * for its files. */
static int access_memory(unw_addr_space_t space, unw_word_t address, unw_word_t *value, int write,
                         void *argument)
{
    if (write)
        return unwind.access_memory(space, address, value, write, argument);
    if (walks_other_thread)
        return ftr_read_memory(address, value, sizeof *value) ? 0 : -UNW_EINVAL;
    uintptr_t last = address + sizeof *value - 1;
    if (address >> PAGE_BITS != readable_page || last >> PAGE_BITS != readable_page ||
        !readable_page) {
        if (!ftr_is_readable(address) || (address % sizeof *value && !ftr_is_readable(last)))
            return -UNW_EINVAL;
        readable_page = address >> PAGE_BITS;
    }
    memcpy(value, (const void *)address, sizeof *value);
    return 0;
}

void ftr_unwind_other_thread(bool other)
{
    walks_other_thread = other;
}

void ftr_unwind_load(void)
{
    if (!ftr_installed_path("fitrace/", module_folder, sizeof module_folder))
        module_folder[0] = '\0';
    /* In the global scope its _Unwind_* functions would displace the C++ runtime's. */
    void *library = dlopen("libunwind.so.8", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        ftr_print_message("backtraces will have one frame at most: %s", dlerror());
        return;
    }
    unwind.step = SYMBOL(library, unw_step);
    unwind.get_register = SYMBOL(library, unw_get_reg);
    unwind.is_signal_frame = SYMBOL(library, unw_is_signal_frame);
    unwind.find_function = SYMBOL(library, unw_get_proc_info_by_ip);
    unwind.accessors = SYMBOL(library, unw_get_accessors);
    unwind.space = SYMBOL(library, unw_local_addr_space);
    unwind.init = SYMBOL(library, unw_init_local2);
    if (!unwind.init) {
        ftr_print_message("backtraces will have one frame at most: libunwind is older than 1.3");
        return;
    }
    unw_accessors_t *accessors = unwind.accessors(*unwind.space);
    unwind.access_memory = accessors->access_mem;
    accessors->access_mem = access_memory;
}

static bool start_walk(unw_cursor_t *cursor, const ucontext_t *context, bool interrupted)
{
    readable_page = 0;
    return unwind.init && unwind.init(cursor, (unw_context_t *)context,
                                      interrupted ? UNW_INIT_SIGNAL_FRAME : 0) == 0;
}

/* Steps to the caller: positive if there is one, 0 at the outermost frame, and negative if the walk
 * cannot go on. `exact` says whether a signal interrupted the caller. */
static int step(unw_cursor_t *cursor, struct ftr_stack_frame *frame, bool *exact)
{
#if !defined(__x86_64__)
    *exact = unwind.is_signal_frame(cursor) > 0;
#endif
    int result = unwind.step(cursor);
    unw_word_t code, stack;
    if (result <= 0)
        return result;
    if (unwind.get_register(cursor, UNW_REG_IP, &code) ||
        unwind.get_register(cursor, UNW_REG_SP, &stack) || !code)
        return 0;
#if defined(__x86_64__)
    *exact = unwind.is_signal_frame(cursor) > 0; /* here it describes the frame just left */
#endif
    *frame = (struct ftr_stack_frame){(const void *)code, stack};
    return 1;
}

void ftr_backtrace_add(struct ftr_backtrace *trace, struct ftr_stack_frame frame, bool exact)
{
    if (trace->count == FTR_MAX_FRAMES) {
        trace->cut = true;
        return;
    }
    trace->frames[trace->count] = frame;
    trace->exact[trace->count] = exact;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    trace->count++;
}

/* Undoes a call that has run no instruction yet. */
static bool return_to_caller(ucontext_t *context)
{
#if defined(__x86_64__)
    if (!ftr_is_readable((uintptr_t)FTR_CONTEXT_SP(context)))
        return false;
    FTR_CONTEXT_PC(context) = *(const greg_t *)FTR_CONTEXT_SP(context);
    FTR_CONTEXT_SP(context) += sizeof(greg_t);
#else
    FTR_CONTEXT_PC(context) = context->uc_mcontext.regs[30];
#endif
    return true;
}

static struct ftr_stack_frame frame_of(const ucontext_t *context)
{
    return (struct ftr_stack_frame){(const void *)FTR_CONTEXT_PC(context),
                                    (uintptr_t)FTR_CONTEXT_SP(context)};
}

void ftr_backtrace_take(struct ftr_backtrace *trace, const ucontext_t *context, bool interrupted)
{
    ucontext_t start = {.uc_mcontext = context->uc_mcontext};
    trace->count = trace->python.count = 0;
    trace->cut = false;
    struct ftr_stack_frame frame = frame_of(&start);
    ftr_backtrace_add(trace, frame, interrupted);

    /* After a call through a bad pointer there is no code to describe the frame. */
    if (interrupted && !ftr_function_start((const char *)frame.code + 1)) {
        ucontext_t caller = start;
        if (return_to_caller(&caller) && ftr_function_start(frame_of(&caller).code)) {
            start = caller;
            interrupted = false;
            ftr_backtrace_add(trace, frame_of(&start), false);
        }
    }
    unw_cursor_t cursor;
    bool exact;
    int result = start_walk(&cursor, &start, interrupted) ? 1 : -1;
    while (result > 0 && !trace->cut && (result = step(&cursor, &frame, &exact)) > 0)
        ftr_backtrace_add(trace, frame, exact);
    trace->cut |= result < 0;
}

uintptr_t ftr_function_start(const void *code)
{
    unw_proc_info_t function;
    /* The lookup takes its last argument for a cursor, which a zeroed one satisfies. */
    unw_cursor_t cursor = {0};
    if (!unwind.init ||
        unwind.find_function(*unwind.space, (uintptr_t)code - 1, &function, &cursor))
        return 0;
    return function.start_ip;
}

void ftr_backtrace_drop_own(struct ftr_backtrace *trace)
{
    struct ftr_loaded own, file;
    if (!ftr_loaded_find(module_folder, &own))
        return;
    size_t folder_size = strlen(module_folder), kept = 0;
    for (size_t i = 0; i < trace->count; i++) {
        if (ftr_loaded_find(trace->frames[i].code, &file) &&
            (file.name == own.name ||
             (folder_size && strncmp(file.name, module_folder, folder_size) == 0)))
            continue;
        trace->frames[kept] = trace->frames[i];
        trace->exact[kept++] = trace->exact[i];
    }
    trace->count = kept;
}

void ftr_backtrace_add_python(struct ftr_backtrace *trace, pid_t tid)
{
    ftr_python_frames_take(&trace->python, tid);
}

void ftr_backtrace_put(struct ftr_thread *thread, const struct ftr_backtrace *trace)
{
    _Static_assert((int)FTR_MAX_FRAMES <= (int)FTR_MAX_PATH, "a path holds any backtrace");
    struct ftr_path path = {.count = trace->count, .cut = trace->cut};
    for (size_t i = 0; i < trace->count; i++)
        path.frames[i] =
            (struct ftr_path_frame){.code = ftr_define_code(trace->frames[i].code, trace->exact[i]),
                                    .address = trace->frames[i].code,
                                    .stack = trace->frames[i].stack};
    ftr_python_merge(&path, &trace->python, true);
    ftr_put_key(thread, "backtrace");
    FTR_PUT_WORDS(thread, FTR_TYPE(CODE), path.count, i, path.frames[i].code);
    if (path.cut)
        ftr_put_key_word(thread, "backtrace_cut", FTR_TYPE(BOOL), true);
}

void ftr_put_backtrace(struct ftr_thread *thread)
{
    int saved = errno;
    struct ftr_backtrace trace;
    ucontext_t context;
    getcontext(&context);
    ftr_backtrace_take(&trace, &context, false);
    ftr_backtrace_drop_own(&trace);
    ftr_backtrace_add_python(&trace, 0);
    ftr_backtrace_put(thread, &trace);
    errno = saved;
}
