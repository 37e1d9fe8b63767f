/* The end of a replay. */
#pragma once

#include "analyse/replay/state/state.h"

/* Pairs the receives that are still posted with the messages that they would take, and notifies
 * the observers of every message and collective that is pending. */
void ftr_leftovers_settle(struct ftr_replay *replay);
