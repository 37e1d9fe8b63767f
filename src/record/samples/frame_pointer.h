/* The kernel tells only the stack pointer and the position of a sleeping thread. A walk from those
 * stops at the first function that needs its frame pointer, as all do at -O0. */
#pragma once

#include "record/crash/unwind.h"

/* Sets the frame pointer in `context` to that of `frame`, where such a walk has stopped. False
 * unless the stack holds the return address of exactly one direct call to its function. */
bool ftr_frame_pointer_recover(ucontext_t *context, struct ftr_stack_frame frame);
