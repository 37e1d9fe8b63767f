#include "analyse/diff/timing.h"

#include "analyse/replay/sources.h"
#include <stdlib.h>

void ftr_timing_add(struct ftr_timing *timing, const struct ftr_item *call)
{
    FTR_RESERVE(timing->sites, timing->capacity, (size_t)call->site + 1);
    struct ftr_site_timing *site = &timing->sites[call->site];
    int64_t busy = ftr_sane_time(call->dur);
    site->count += call->repeat;
    site->times[FTR_IN_CALL] = ftr_sane_time(site->times[FTR_IN_CALL] + busy);
    if (call->thread != 0)
        return;
    int64_t end = ftr_later(timing->last_return,
                            ftr_sane_time(ftr_sane_time(call->t) + ftr_sane_time(call->span)));
    site->times[FTR_BEFORE_CALL] = ftr_later(
        site->times[FTR_BEFORE_CALL] + end - timing->last_return - busy, -FTR_LONGEST_TIME);
    timing->last_return = end;
}

void ftr_timing_free(struct ftr_timing *timing)
{
    free(timing->sites);
    *timing = (struct ftr_timing){0};
}

int64_t ftr_timing_total(const struct ftr_timing *timing, const struct ftr_reader *reader)
{
    return ftr_later(ftr_sane_time(ftr_reader_process(reader)->last_seen), timing->last_return);
}

int64_t ftr_timing_tail(const struct ftr_timing *timing, const struct ftr_reader *reader)
{
    return ftr_timing_total(timing, reader) - timing->last_return;
}
