/* The `backtrace` of an event, in a finding. */
#pragma once

#include "analyse/diagnose/finding.h"

/* The innermost frame outside the C library, MPI and other run-time libraries, in the form of `at`;
 * NULL if there is none. Lasts as the phrases of words.h do. */
const char *ftr_backtrace_site(const struct ftr_item *event);

/* Adds a line for each of the innermost frames. */
void ftr_backtrace_tell(struct ftr_finding *finding, const struct ftr_item *event);
