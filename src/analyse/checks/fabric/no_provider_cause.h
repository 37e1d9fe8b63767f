/* Puts a `probe` event into words. */
#pragma once

#include "analyse/checks/fabric/calls.h"

/* Adds the lines that say why no provider was found. `probe` may be NULL. */
void ftr_explain_no_provider(struct ftr_finding *finding, const struct ftr_task *task,
                             const struct ftr_item *probe);

/* A variable of the process's environment: a copy to free, or NULL. */
char *ftr_variable_of(const struct ftr_task *task, const char *name);
