/* Whether the process of a journal still runs. */
#pragma once

#include "format/presence.h"
#include "read/journal/reader.h"

/* Tells whether the process ran when the reader was opened or last refreshed. If this host cannot
 * tell at once, it waits for a heartbeat. The wait counts from the opening, so asking about all
 * processes of a run takes as long as asking about one: four seconds at most. */
struct ftr_life_signs ftr_reader_life_signs(struct ftr_reader *reader);

/* Tells whether the process runs now, without waiting. Another host's clock is not trusted, so a
 * heartbeat is only as overdue as the time for which this reader has seen none. */
enum ftr_life ftr_reader_life_now(struct ftr_reader *reader);
