/* Questions about the functions of a frame. Thread-safe. */
#pragma once

#include "read/symbols/stack_frame.h"
#include "read/variables/type.h"

enum ftr_answer {
    FTR_NO,
    FTR_YES,
    FTR_UNKNOWN, /* there is no debug information */
};

/* Whether a function of the frame, inlined or not, has a parameter that points to such numbers. */
enum ftr_answer ftr_frame_takes_array(const struct ftr_stack_frame *frame, enum ftr_holds holds,
                                      uint64_t unit);

/* The same for the function that the frame calls, which may have left by a tail call. */
bool ftr_frame_passes_array(const struct ftr_stack_frame *frame, enum ftr_holds holds,
                            uint64_t unit);

/* Whether the frame is in a function of that name, inlined or not. */
enum ftr_answer ftr_frame_is_in(const struct ftr_stack_frame *frame, const char *function);
