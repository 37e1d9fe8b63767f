/* Unwinds the frames above a wrapper, and steps over a frame that was measured before. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A frame as it is at one return address, in words from its stack pointer. */
struct ftr_frame_shape {
    uint16_t size; /* 0: it cannot be stepped over, and must be unwound each time */
    uint16_t return_at;
    /* A frame with a frame pointer may differ in size from call to call (alloca). Its callee saved
     * that pointer this far below the stack pointer, where each step checks it. 0 if fixed. */
    uint16_t guard_below;
};

struct ftr_caller_frame {
    const void *code; /* a return address */
    struct ftr_frame_shape shape;
};

/* Fills `frames` outwards from the one whose stack pointer is `stack`, and returns how many. */
size_t ftr_caller_frames(uintptr_t stack, struct ftr_caller_frame *frames, size_t capacity);

/* Pointer authentication signs saved return addresses in their top bits. */
FTR_INLINE uintptr_t ftr_without_signature(uintptr_t address)
{
#ifdef __aarch64__
    register uintptr_t link __asm__("x30") = address;
    __asm__("hint 7" : "+r"(link)); /* xpaclri */
    return link;
#else
    return address;
#endif
}

/* Moves `stack` over the frame and gives its return address, or NULL if the shape does not hold. */
FTR_INLINE const void *ftr_frame_step(struct ftr_frame_shape shape, const uintptr_t **stack)
{
    const uintptr_t *slot = *stack + shape.return_at;
    if (!shape.size ||
        (shape.guard_below && *(*stack - shape.guard_below) != (uintptr_t)(slot - 1)))
        return NULL;
    *stack += shape.size;
    return (const void *)ftr_without_signature(*slot);
}
