/* Long waits that are no deadlock. Each function is true if it made a finding. */
#pragma once

#include "analyse/waits/waits.h"

bool ftr_report_stragglers(struct ftr_waits *waits);    /* waits for a rank that is busy */
bool ftr_report_unknown_waits(struct ftr_waits *waits); /* for something that no trace shows */
bool ftr_report_slow_calls(struct ftr_waits *waits);    /* for nothing but MPI itself */
