/* A vector clock of bounded size. It names the latest marks of a few tasks, and counts every mark
 * up to one time as known. When it is full the oldest mark raises that time, so it may know too
 * much but never too little. Copies share their memory. A zeroed struct knows nothing. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    FTR_CLOCK_MARKS = 32
};

/* A point in one task's calls. A task's marks have rising times, on the wall clock. */
struct ftr_mark {
    size_t task; /* its index */
    int64_t time;
};

struct ftr_marks {
    size_t references, count;
    struct ftr_mark list[]; /* sorted by task */
};

struct ftr_clock {
    int64_t floor; /* marks up to this time count as known */
    struct ftr_marks *marks;
};

FTR_INLINE struct ftr_clock ftr_clock_copy(struct ftr_clock clock)
{
    if (clock.marks)
        clock.marks->references++;
    return clock;
}

FTR_INLINE void ftr_clock_release(struct ftr_clock *clock)
{
    if (clock->marks && !--clock->marks->references)
        free(clock->marks);
    clock->marks = NULL;
}

bool ftr_clock_knows(struct ftr_clock clock, struct ftr_mark mark);
void ftr_clock_add(struct ftr_clock *clock, struct ftr_mark mark);
void ftr_clock_join_marks(struct ftr_clock *clock, struct ftr_marks *marks);

/* Makes `clock` know all that `other` does. */
FTR_INLINE void ftr_clock_join(struct ftr_clock *clock, struct ftr_clock other)
{
    if (other.floor > clock->floor)
        clock->floor = other.floor;
    if (other.marks && other.marks != clock->marks)
        ftr_clock_join_marks(clock, other.marks);
}
