#include "record/crash/exit_site.h"

#include "record/crash/guard.h"
#include "record/crash/report.h"
#include "record/crash/shutdown.h"
#include "record/crash/unwind.h"
#include "record/runtime/hooks.h"

static bool (*_Atomic exit_is_early)(void);
static struct ftr_backtrace trace;

void ftr_report_exit_while(bool (*is_early)(void))
{
    exit_is_early = is_early;
}

static void put_trace(struct ftr_thread *thread)
{
    ftr_backtrace_put(thread, &trace);
}

static void take_trace(void *status)
{
    if (trace.count || !(*(int *)status & 0xff || (exit_is_early && exit_is_early())))
        return;
    ftr_backtrace_take(&trace, ftr_guard_caller(), false);
    ftr_backtrace_drop_own(&trace);
    ftr_backtrace_add_python(&trace, 0);
    ftr_process_on(FTR_IN_END, put_trace);
}

void ftr_exit_site_note(int status)
{
    /* A crash or an error that was reported has a backtrace of its own. */
    if (!ftr_shutdown_has_begun())
        ftr_guard_run(take_trace, &status, FTR_STEP_SECONDS);
}
