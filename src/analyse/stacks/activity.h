/* What a sample says, in a finding. */
#pragma once

#include "analyse/findings/finding.h"

/* "computing at a.c:3, called from main at a.c:9", or "sleeping in read at a.c:3". Adds the place
 * to `sites` and `stacks`. */
const char *ftr_finding_activity(struct ftr_finding *finding, const struct ftr_task *task,
                                 const struct ftr_item *sample);
