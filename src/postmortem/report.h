/* The short report that a failing or hung process prints about itself. */
#pragma once

#include <stdbool.h>

/* Prints the report of the thread's last event of this name on stderr, unless `event` is NULL.
 * If the process is `dying`, it also completes the YAML file. False if there is no such event. */
bool ftr_postmortem(const char *journal, const char *event, int thread, bool dying);
