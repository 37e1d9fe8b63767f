/* Chooses whose items come next. The task that is furthest behind in time runs until it must wait
 * for another, or for a turn's worth of items, which bounds how far any can run ahead. */
#pragma once

#include "analyse/replay/state/state.h"

void ftr_schedule_run(struct ftr_replay *replay);
