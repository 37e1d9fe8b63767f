/* Tells the critical path which operations of other ranks each operation had to wait for. */
#pragma once

#include "analyse/summary/summary.h"

struct ftr_dependencies *ftr_dependencies_new(struct ftr_summary *summary, struct ftr_path *path,
                                              struct ftr_replay *replay);
void ftr_dependencies_free(struct ftr_dependencies *dependencies);
