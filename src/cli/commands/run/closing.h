/* What `fitrace run` says once its command has ended: where the runs are, and what is wrong. */
#pragma once

#include "cli/commands/run/made_runs.h"
#include "cli/diagnosis.h"

/* The command's own failure is reported with the run at `blamed`, which is the count of runs if it
 * passed. Returns the exit status that the policy asks for. Where that is to never fail, a timer
 * may end this process, so call it last. */
enum ftr_exit ftr_closing_words(const struct ftr_made_runs *made, size_t blamed,
                                const struct ftr_policy *policy, bool quiet);
