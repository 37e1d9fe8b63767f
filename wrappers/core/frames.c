#include "core/frames.h"
#include <unwind.h>

#ifdef __aarch64__
enum {
    FRAME_POINTER_REGISTER = 29,
    CALL_PUSHES_RETURN_ADDRESS = false
};
#else
enum {
    FRAME_POINTER_REGISTER = 6,
    CALL_PUSHES_RETURN_ADDRESS = true
};
#endif

struct walk {
    const uintptr_t *first_stack;
    struct ftr_caller_frame *frames;
    size_t count, capacity;
    /* Of the frame seen last, and the stack pointer of its callee. */
    const uintptr_t *stack, *frame_pointer, *callee_stack;
};

/* The callee's saved registers lie at the top of its frame on x86-64, at the bottom on aarch64. */
__attribute__((no_sanitize_address)) static size_t saved_frame_pointer(const struct walk *walk)
{
    size_t room = (size_t)(walk->stack - walk->callee_stack);
    for (size_t i = 1; i <= room; i++) {
        size_t below = CALL_PUSHES_RETURN_ADDRESS ? i : room + 1 - i;
        if (*(walk->stack - below) == (uintptr_t)walk->frame_pointer)
            return below;
    }
    return 0;
}

/* Measures the frame seen last, now that its end and its return address are known. */
__attribute__((no_sanitize_address)) static struct ftr_frame_shape
measure(const struct walk *walk, const uintptr_t *end, uintptr_t return_address)
{
    const struct ftr_frame_shape unknown = {0};
    if (end <= walk->stack || end - walk->callee_stack > UINT16_MAX)
        return unknown;

    const uintptr_t *record = walk->frame_pointer;
    bool has_frame_pointer = record >= walk->stack && record <= end - 2 &&
                             (uintptr_t)record % sizeof *record == 0 &&
                             ftr_without_signature(record[1]) == return_address;
    const uintptr_t *slot = has_frame_pointer ? record + 1 : end - 1;
    if (CALL_PUSHES_RETURN_ADDRESS ? slot != end - 1 : !has_frame_pointer)
        return unknown;
    size_t guard = has_frame_pointer ? saved_frame_pointer(walk) : 0;
    if ((has_frame_pointer && !guard) || ftr_without_signature(*slot) != return_address)
        return unknown;
    return (struct ftr_frame_shape){(uint16_t)(end - walk->stack), (uint16_t)(slot - walk->stack),
                                    (uint16_t)guard};
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data)
{
    struct walk *walk = data;
    const uintptr_t *stack = (const uintptr_t *)_Unwind_GetCFA(context); /* the callee's CFA */
    uintptr_t code = _Unwind_GetIP(context);
    if (!code)
        return _URC_END_OF_STACK;
    if (walk->count)
        walk->frames[walk->count - 1].shape = measure(walk, stack, code);
    if (walk->count == walk->capacity)
        return _URC_END_OF_STACK;
    if (walk->count || stack == walk->first_stack)
        walk->frames[walk->count++] = (struct ftr_caller_frame){.code = (const void *)code};
    walk->callee_stack = walk->stack ? walk->stack : stack;
    walk->stack = stack;
    walk->frame_pointer = (const uintptr_t *)_Unwind_GetGR(context, FRAME_POINTER_REGISTER);
    return _URC_NO_REASON;
}

size_t ftr_caller_frames(uintptr_t stack, struct ftr_caller_frame *frames, size_t capacity)
{
    struct walk walk = {
        .first_stack = (const uintptr_t *)stack, .frames = frames, .capacity = capacity};
    _Unwind_Backtrace(visit_frame, &walk);
    return walk.count;
}
