/* Keeps a fault that lies in a helper or a library from giving a finding for each of its callers.
 */
#pragma once

#include "analyse/findings/finding.h"

/* Of the findings of one kind and severity that are about one line and differ in their paths, the
 * first few stay. The last of those takes in the rest. Call it on findings that are in order. */
void ftr_findings_join_many_paths(struct ftr_findings *findings);
