/* Completes the YAML file of a process that could not: one that crashed or was killed. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

/* Adds what the file beside the journal lacks, within its limit. With `tail_only`, a long
 * backlog is cut to the last calls, behind a `dropped` item. Does nothing if the process kept no
 * YAML, and may be repeated. The process must be dead, or have stopped its own writer with
 * ftr_live_halt(). It also saves the lines that the journal lacks. On failure adds why to
 * `problem`, unless that is NULL. */
bool ftr_complete_yaml(const char *journal_path, bool tail_only, struct ftr_text *problem);
