/* Other processes whose journals lie in a run's folder. */
#pragma once

#include "format/layout.h"
#include <stdbool.h>

/* A stem is the path of a process's files without their suffix. */
bool ftr_files_read_header(const char *stem, struct ftr_header *header);

/* Reserves the name that a process with no rank has in the run's folder. Returns its stem and the
 * empty journal's descriptor, or NULL with errno. */
char *ftr_files_reserve_unranked(const char *run, const char *host, unsigned pid, int *descriptor);
int ftr_files_reserve(const char *stem); /* the empty journal's descriptor, or -1 with errno */

/* Moves a journal and its YAML onto a name that was reserved. */
bool ftr_files_move(const char *from_stem, const char *to_stem);

/* Takes the rank from a helper on this host, and gives its files the name of one with no rank. */
bool ftr_files_take_rank_away(const char *run, const char *stem);
