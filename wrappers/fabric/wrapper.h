/* All that generated wrappers, and the C in the tables, may use. */
#pragma once

#include "fabric/address/address.h"
#include "fabric/control.h"
#include "fabric/discovery/info.h"
#include "fabric/discovery/probe.h"
#include "fabric/library.h"
#include "fabric/objects/av.h"
#include "fabric/objects/close.h"
#include "fabric/objects/cq.h"
#include "fabric/objects/domain.h"
#include "fabric/objects/endpoint.h"
#include "fabric/objects/eq.h"
#include "fabric/objects/names.h"
#include "fabric/put.h"
#include "record/crash/report.h"
#include "record/process.h"

/* The first step of each exported function's wrapper. */
static inline void ftr_fabric_start(struct ftr_thread *thread, const struct ftr_target *target)
{
    if (!ftr_library_identify(thread, target))
        return;
    ftr_process_on(FTR_AT_EXIT, ftr_probe_run);
    ftr_process_on(FTR_AT_END, ftr_probe_run);
    ftr_process_on(FTR_AT_END, ftr_objects_report_leaks);
    ftr_report_before_abort(ftr_probe_run);
}
