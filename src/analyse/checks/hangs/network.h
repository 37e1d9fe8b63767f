/* network: messages that were sent and awaited, yet do not arrive, and the host that they have in
 * common. */
#pragma once

#include "analyse/waits/waits.h"

/* For a graph with no deadlock. True if there is a finding. */
bool ftr_report_cut_hosts(struct ftr_waits *waits);
