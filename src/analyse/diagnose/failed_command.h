/* What the ending of a command of `fitrace run` adds to the findings of its run. */
#pragma once

#include "analyse/diagnose/diagnose.h"

/* Puts `failed-exit` first if the command failed and no finding is an error. Adds a note if other
 * runs of the command failed. */
void ftr_findings_add_command(struct ftr_findings *findings, const struct ftr_run *run);
