/* The words of findings on variables. */
#pragma once

#include "analyse/checks/mpi/common/report.h"
#include "analyse/checks/variables/sides.h"
#include "analyse/checks/variables/verdict.h"

struct ftr_variable_fault {
    struct ftr_task *task;
    struct ftr_call_info call;
    enum ftr_side side;
    struct ftr_region region;
    struct ftr_verdict verdict;
    bool is_only_room; /* no data was seen to go past the end */
    uint64_t count;
};

void ftr_report_variable_fault(struct ftr_diagnosis *diagnosis,
                               const struct ftr_variable_fault *fault);

/* Adds the line "`x` is double[8], 64 bytes, declared in main at a.c:3". */
void ftr_tell_declaration(struct ftr_finding *finding, const struct ftr_declaration *declared);
