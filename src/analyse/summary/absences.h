/* Finds waits for a partner that was working outside MPI. Most libraries move data only while both
 * sides are inside a call, so it is not enough that the partner has posted its part. */
#pragma once

#include "analyse/summary/summary.h"

struct ftr_absences *ftr_absences_new(struct ftr_summary *summary, struct ftr_path *path,
                                      struct ftr_replay *replay);
void ftr_absences_free(struct ftr_absences *absences);
