/* The check for hangs. It tries each explanation of the waits in turn: see docs/hangs.md. */
#include "analyse/checks/hangs/deadlock.h"
#include "analyse/checks/hangs/mixed_kinds.h"
#include "analyse/checks/hangs/network.h"
#include "analyse/checks/hangs/straggler.h"
#include "analyse/checks/hangs/undecided.h"
#include "analyse/checks/hangs/wildcards.h"
#include "analyse/findings/check.h"
#include "analyse/waits/build.h"

/* If a rank died first, the others wait because of that, and the checks for endings report it. */
static bool has_lost_rank(const struct ftr_waits *waits)
{
    FTR_EACH_WAITER (waiter, waits)
        if (waiter->stall.state == FTR_DIED_FIRST)
            return true;
    return false;
}

static void explain_waits(struct ftr_waits *waits)
{
    if (ftr_report_deadlocks(waits, FTR_NO_DOUBT, false) || has_lost_rank(waits) ||
        ftr_report_deadlocks(waits, FTR_WORKS_BETWEEN_POLLS, true) ||
        ftr_report_stragglers(waits) || ftr_report_deadlocks(waits, FTR_HAS_BUSY_THREAD, false) ||
        ftr_report_cut_hosts(waits) || ftr_report_unknown_waits(waits))
        return;
    if (!ftr_reported(waits->diagnosis, NULL, FTR_ERROR))
        ftr_report_slow_calls(waits);
}

static void conclude(void *self)
{
    struct ftr_waits *waits = self;
    ftr_waits_build(waits);
    explain_waits(waits);
    ftr_wildcards_explain_faults(waits);
    ftr_undecided_want_past(waits, has_lost_rank(waits));
}

const struct ftr_check ftr_check_hangs = {
    .size = sizeof(struct ftr_waits),
    .watch = {.collective_settled = ftr_mixed_kinds_see_collective,
              .entered = ftr_waits_see_call,
              .event = ftr_waits_see_event,
              .matched = ftr_waits_see_match,
              .message_settled = ftr_undecided_see_message},
    .begin = ftr_waits_begin,
    .conclude = conclude,
    .release = ftr_waits_free,
};
