/* Call paths for readers that must not keep them all. */
#pragma once

#include "read/journal/reader.h"
#include "read/symbols/stack_frame.h"

/* Like ftr_reader_site_path(), but into the caller's array, and empty for a site with no path. */
struct ftr_call_path ftr_reader_copy_path(const struct ftr_reader *reader, uint64_t number,
                                          uint64_t codes[FTR_MAX_PATH]);

/* Fills in where the innermost frames of a site's path lay, and returns for how many that is known.
 * `are_all` says whether they reach to the first function of the thread. */
size_t ftr_reader_site_frames(const struct ftr_reader *reader, uint64_t number,
                              struct ftr_stack_frame frames[FTR_MAX_PATH], bool *are_all);
