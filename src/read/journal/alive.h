/* Whether the process of a journal still runs. */
#pragma once

#include "format/presence.h"
#include "read/journal/reader.h"

/* As of the time at which the reader was opened or last refreshed. Where this host cannot tell, it
 * watches for a heartbeat. That counts from the opening, so asking after all processes of a run
 * takes as long as after one: four seconds at most. */
struct ftr_life_signs ftr_reader_life_signs(struct ftr_reader *reader);

/* As of now, without watching, and so with no trust in another host's clock: a heartbeat is overdue
 * only by the time for which this reader has seen none. */
enum ftr_life ftr_reader_life_now(struct ftr_reader *reader);
