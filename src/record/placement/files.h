/* Operations on the files of any process in a run's folder. A stem is the path of a process's files
 * without their suffix. */
#pragma once

#include "format/layout.h"
#include <stdbool.h>

/* False if there is no journal with a complete header. */
bool ftr_files_read_header(const char *stem, struct ftr_header *header);

/* Reserves the name that a process with no rank has in the run's folder. Returns its stem and the
 * empty journal's descriptor, or NULL with errno. */
char *ftr_files_reserve_unranked(const char *run, const char *host, unsigned pid, int *descriptor);
int ftr_files_reserve(const char *stem); /* the empty journal's descriptor, or -1 with errno */

/* Moves a journal and its YAML onto a name that was reserved. */
bool ftr_files_move(const char *from_stem, const char *to_stem);

/* For a process on this host that only inherited its rank: clears the rank in its files, and
 * renames them as those of a process with no rank. */
bool ftr_files_take_rank_away(const char *run, const char *stem);
