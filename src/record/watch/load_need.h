/* An optimiser may load a value before it knows that the program needs it. The instructions after
 * the load show whether it may have done so. Safe in a signal handler. */
#pragma once

#include <stdint.h>
#include <ucontext.h>

enum ftr_load_need {
    FTR_NEED_UNKNOWN,
    FTR_NEED_CERTAIN,   /* the value takes effect before any choice is made */
    FTR_NEED_IF_CHOSEN, /* a choice that does not depend on the value comes first */
};

/* For the load that starts at `load` and ends at the context's position. */
enum ftr_load_need ftr_load_need_of(const uint8_t *load, const ucontext_t *context);
