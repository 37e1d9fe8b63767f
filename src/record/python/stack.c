#include "record/python/stack.h"

#include "record/python/careful.h"
#include "record/python/interpreter.h"
#include "record/runtime/libc.h"
#include <pthread.h>

#define UNCHECKED __attribute__((no_sanitize("address", "thread")))

enum {
    OWNED_BY_C_STACK = 3, /* or more */
    REFERENCE_TAGS = 3,   /* in the low bits, from 3.14 on */
    MAX_STEPS = 2 * FTR_MAX_PYTHON_FRAMES + 1,
    MAX_THREADS = 1 << 16,
};

static const struct ftr_python_layout *const layout = &ftr_python.layout;

UNCHECKED FTR_INLINE pthread_t thread_of(const char *state)
{
    return FTR_PY_READ(pthread_t, state, layout->thread_id);
}

UNCHECKED FTR_INLINE const char *own_state(void)
{
    const char *state = ftr_python.this_thread();
    return state && pthread_equal(thread_of(state), pthread_self()) ? state : NULL;
}

UNCHECKED FTR_INLINE const char *innermost_frame(const char *state)
{
    if (layout->thread_frame)
        return FTR_PY_POINTER(state, layout->thread_frame);
    return FTR_PY_POINTER(FTR_PY_POINTER(state, layout->thread_cframe), layout->cframe_frame);
}

/* From 3.12 on, each native frame of the interpreter's loop holds one that runs no code. */
UNCHECKED FTR_INLINE bool is_on_c_stack(const char *frame, size_t owner)
{
    return owner && FTR_PY_READ(uint8_t, frame, owner) >= OWNED_BY_C_STACK;
}

UNCHECKED FTR_INLINE const char *code_of(const char *frame)
{
    const char *code = (const char *)(FTR_PY_READ(uintptr_t, frame, layout->frame_code) &
                                      ~(uintptr_t)REFERENCE_TAGS);
    return code && ftr_python_type_of(code) == ftr_python.code_type ? code : NULL;
}

const char *ftr_python_code_of(const char *frame)
{
    return code_of(frame);
}

/* In bytes; negative before the first instruction. */
UNCHECKED FTR_INLINE intptr_t position_of(const char *frame, const char *code)
{
    if (layout->code_instructions)
        return FTR_PY_READ(intptr_t, frame, layout->frame_position) -
               ((intptr_t)code + layout->code_instructions);
    return (intptr_t)FTR_PY_READ(int, frame, layout->frame_position) * (layout->minor > 9 ? 2 : 1);
}

UNCHECKED FTR_INLINE bool is_position_in(const char *code, intptr_t position)
{
    return position >= -2 && (!layout->code_instructions ||
                              position < 2 * FTR_PY_READ(intptr_t, code, FTR_PY_OBJECT_SIZE));
}

UNCHECKED static void hash_frames(void *result)
{
    const struct ftr_python_layout at = *layout; /* stays in registers */
    const char *state = own_state(), *frame = state ? innermost_frame(state) : NULL;
    uint64_t hash = 0;
    for (unsigned steps = 0; frame && steps < MAX_STEPS;
         steps++, frame = FTR_PY_POINTER(frame, at.frame_previous)) {
        if (is_on_c_stack(frame, at.frame_owner))
            continue;
        /* The position is an index, or a pointer whose lower half will do. */
        uintptr_t code = FTR_PY_READ(uintptr_t, frame, at.frame_code);
        uint64_t generation =
            atomic_load_explicit(ftr_python_generation(code), memory_order_relaxed);
        hash = ftr_mix(hash ^ code,
                       generation << 32 | FTR_PY_READ(uint32_t, frame, at.frame_position));
    }
    *(uint64_t *)result = hash;
}

uint64_t ftr_python_stack_hash(void)
{
    uint64_t hash = 0;
    ftr_python_try(hash_frames, &hash);
    return hash;
}

/* Before 3.11 a state names its thread only by its pthread_t, whose clock gives the kernel's id. */
UNCHECKED static const char *state_of_other(pid_t tid)
{
    const char *interpreter = ftr_python.main_interpreter();
    const char *state = interpreter ? ftr_python.first_thread(interpreter) : NULL;
    for (unsigned steps = 0; state && steps < MAX_THREADS;
         steps++, state = ftr_python.next_thread(state)) {
        clockid_t clock;
        /* A state for a thread that is yet to start has no frame, and may have its maker's id. */
        if (innermost_frame(state) && thread_of(state) &&
            pthread_getcpuclockid(thread_of(state), &clock) == 0 && clock == ftr_cpu_clock(tid))
            return state;
    }
    return NULL;
}

const char *ftr_python_thread_state(pid_t tid)
{
    return tid ? state_of_other(tid) : own_state();
}

struct taking {
    struct ftr_python_stack *stack;
    pid_t tid;
};

UNCHECKED static void take_frames(void *argument)
{
    const struct taking *taking = argument;
    struct ftr_python_stack *stack = taking->stack;
    const char *state = ftr_python_thread_state(taking->tid);
    const char *frame = state ? innermost_frame(state) : NULL;
    /* In 3.10 and 3.11 each native frame of the interpreter's loop holds a cframe. */
    const char *cframe = state && layout->thread_cframe && !layout->frame_owner
                             ? FTR_PY_POINTER(state, layout->thread_cframe)
                             : NULL;
    size_t marked = 0;
    for (unsigned steps = 0; frame && steps < MAX_STEPS && stack->count < FTR_MAX_PYTHON_FRAMES;
         steps++, frame = FTR_PY_POINTER(frame, layout->frame_previous)) {
        if (is_on_c_stack(frame, layout->frame_owner)) {
            while (marked < stack->count)
                stack->frames[marked++].mark = (uintptr_t)frame;
            continue;
        }
        const char *code = code_of(frame);
        if (!code || !is_position_in(code, position_of(frame, code)))
            break;
        struct ftr_python_line line =
            ftr_python_line_define(code, (int)position_of(frame, code), 0);
        if (line.code)
            stack->frames[stack->count++] = (struct ftr_python_frame){line, (uintptr_t)cframe};
        if (cframe && (!layout->frame_is_entry || FTR_PY_READ(bool, frame, layout->frame_is_entry)))
            cframe = FTR_PY_POINTER(cframe, layout->cframe_previous);
    }
    stack->cut = frame;
}

void ftr_python_stack_take(struct ftr_python_stack *stack, pid_t tid)
{
    stack->count = 0;
    stack->cut = false;
    if (ftr_python_is_known() &&
        !ftr_python_try_anywhere(take_frames, &(struct taking){stack, tid}))
        stack->cut = true;
}
