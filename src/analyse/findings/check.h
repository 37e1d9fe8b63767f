/* A check looks for one kind of fault: docs/adding-a-check.md has an example. Its state is zeroed
 * memory of `size` bytes that begins with `struct ftr_diagnosis *diagnosis`, which is set. That
 * state is the `self` of every callback, and any callback may be NULL. */
#pragma once

#include "analyse/findings/diagnosis.h"

struct ftr_check {
    size_t size; /* 0 for a check that keeps nothing */
    struct ftr_observer watch;
    void (*begin)(void *self);
    void (*conclude)(void *self); /* after the last item, while operations are still pending */
    void (*release)(void *self);  /* frees what the state points to */
};

/* The diagnosis of a check's state; enough for a check that keeps nothing else. */
FTR_INLINE struct ftr_diagnosis *ftr_diagnosis_in(void *self)
{
    return *(struct ftr_diagnosis **)self;
}
