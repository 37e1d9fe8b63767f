/* How a process was killed, and what that suggests. */
#pragma once

#include "analyse/findings/diagnosis.h"

/* "ended by SIGTERM" or "killed without warning" */
const char *ftr_phrase_kill(const struct ftr_outcome *outcome);

/* What the signal says by itself, or NULL. */
const char *ftr_kill_meaning(const struct ftr_outcome *outcome);

/* Adds a line on the likely cause, if there is one. */
void ftr_kill_tell_cause(struct ftr_finding *finding, const struct ftr_outcome *outcome);
