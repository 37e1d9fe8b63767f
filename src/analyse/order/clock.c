#include "analyse/order/clock.h"

#include "base/memory.h"
#include <string.h>

static struct ftr_mark *mark_of(struct ftr_marks *marks, size_t task)
{
    for (size_t index = 0; marks && index < marks->count; index++)
        if (marks->list[index].task >= task)
            return marks->list[index].task == task ? &marks->list[index] : NULL;
    return NULL;
}

bool ftr_clock_knows(struct ftr_clock clock, struct ftr_mark mark)
{
    if (mark.time <= clock.floor)
        return true;
    const struct ftr_mark *latest = mark_of(clock.marks, mark.task);
    return latest && latest->time >= mark.time;
}

static size_t drop_below_floor(struct ftr_mark *list, size_t count, int64_t floor)
{
    size_t kept = 0;
    for (size_t index = 0; index < count; index++)
        if (list[index].time > floor)
            list[kept++] = list[index];
    return kept;
}

static int latest_first(const void *left, const void *right)
{
    int64_t one = *(const int64_t *)left, two = *(const int64_t *)right;
    return (one < two) - (one > two);
}

/* Writes what the clock and the list know together, and raises the floor until that fits. */
static size_t merge(struct ftr_clock *clock, const struct ftr_mark *other, size_t other_count,
                    struct ftr_mark merged[2 * FTR_CLOCK_MARKS])
{
    size_t count = 0, own_count = clock->marks ? clock->marks->count : 0, at = 0;
    for (size_t index = 0; index < own_count; index++) {
        struct ftr_mark own = clock->marks->list[index];
        for (; at < other_count && other[at].task <= own.task; at++)
            if (other[at].task < own.task)
                merged[count++] = other[at];
            else if (other[at].time > own.time)
                own = other[at];
        merged[count++] = own;
    }
    while (at < other_count)
        merged[count++] = other[at++];
    count = drop_below_floor(merged, count, clock->floor);
    if (count <= FTR_CLOCK_MARKS)
        return count;

    int64_t times[2 * FTR_CLOCK_MARKS];
    for (size_t index = 0; index < count; index++)
        times[index] = merged[index].time;
    qsort(times, count, sizeof(*times), latest_first);
    clock->floor = times[FTR_CLOCK_MARKS / 2]; /* leaves room, so that this is seldom needed */
    return drop_below_floor(merged, count, clock->floor);
}

static bool holds(const struct ftr_marks *marks, const struct ftr_mark *list, size_t count)
{
    return marks && marks->count == count && memcmp(marks->list, list, count * sizeof(*list)) == 0;
}

static void set_marks(struct ftr_clock *clock, const struct ftr_mark *list, size_t count)
{
    if (holds(clock->marks, list, count))
        return;
    ftr_clock_release(clock);
    if (!count)
        return;
    clock->marks = ftr_resize(NULL, 1, sizeof(*clock->marks) + count * sizeof(*list));
    *clock->marks = (struct ftr_marks){.references = 1, .count = count};
    memcpy(clock->marks->list, list, count * sizeof(*list));
}

void ftr_clock_add(struct ftr_clock *clock, struct ftr_mark mark)
{
    struct ftr_mark merged[2 * FTR_CLOCK_MARKS], *latest = mark_of(clock->marks, mark.task);
    if (!latest || clock->marks->references > 1)
        set_marks(clock, merged, merge(clock, &mark, 1, merged));
    else if (mark.time > latest->time)
        latest->time = mark.time;
}

void ftr_clock_join_marks(struct ftr_clock *clock, struct ftr_marks *marks)
{
    struct ftr_mark merged[2 * FTR_CLOCK_MARKS];
    size_t count = merge(clock, marks->list, marks->count, merged);
    if (holds(marks, merged, count)) {
        ftr_clock_release(clock);
        clock->marks = marks;
        marks->references++;
    } else {
        set_marks(clock, merged, count);
    }
}
