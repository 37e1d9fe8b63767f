#include "export/page/lane.h"

#include "analyse/replay/sources.h"

static int compare_begins(const void *left, const void *right)
{
    const struct ftr_bar *one = left, *other = right;
    return (one->begin > other->begin) - (one->begin < other->begin);
}

static void absorb(struct ftr_bar *bar, const struct ftr_bar *next)
{
    if (next->longest > bar->longest) {
        bar->longest = next->longest;
        bar->site = next->site;
    }
    bar->end = ftr_later(bar->end, next->end);
    bar->busy = ftr_sane_time(bar->busy + next->busy);
    bar->calls += next->calls;
    bar->bytes += next->bytes;
    bar->state = FTR_BAR_MERGED;
    free(bar->args);
    free(next->args);
    bar->args = NULL;
}

static void merge_within_grain(struct ftr_lane *lane)
{
    struct ftr_bar *last = lane->bars;
    for (const struct ftr_bar *next = last + 1; next < lane->bars + lane->count; next++) {
        if (last->kept || next->kept || ftr_later(last->end, next->end) - last->begin > lane->grain)
            *++last = *next;
        else
            absorb(last, next);
    }
    lane->count = (size_t)(last - lane->bars) + 1;
}

void ftr_lane_coarsen(struct ftr_lane *lane, size_t most)
{
    if (lane->count < 2)
        return;
    qsort(lane->bars, lane->count, sizeof *lane->bars, compare_begins);
    if (lane->grain)
        merge_within_grain(lane);
    while (lane->count > most && lane->grain < FTR_LONGEST_TIME) {
        lane->grain += lane->grain / 2 + 100;
        merge_within_grain(lane);
    }
}

void ftr_lane_free(struct ftr_lane *lane)
{
    for (size_t i = 0; i < lane->count; i++)
        free(lane->bars[i].args);
    free(lane->bars);
}
