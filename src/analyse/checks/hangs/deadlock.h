/* deadlock: the cycles of the wait-for graph, each with its likely cause and the ranks that only
 * wait for it. */
#pragma once

#include "analyse/waits/waits.h"

/* Tasks with a doubt up to `ignored` count as blocked. A deadlock that rests on such a doubt, or on
 * a polling loop that still runs, is a warning. With `need_cause`, only those with a likely wrong
 * tag or communicator are reported. True if there is a finding. */
bool ftr_report_deadlocks(struct ftr_waits *waits, enum ftr_doubt ignored, bool need_cause);
