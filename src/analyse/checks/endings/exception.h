#pragma once

#include "analyse/findings/diagnosis.h"

/* Reports a task for which ftr_ended_by_exception() is true. */
struct ftr_finding *ftr_report_exception(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                         enum ftr_precedence precedence);
