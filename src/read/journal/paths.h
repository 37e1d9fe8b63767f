/* Call paths for readers that must not keep them all. */
#pragma once

#include "read/journal/reader.h"

/* Like ftr_reader_site_path(), but into the caller's array, and empty for a site with no path. */
struct ftr_call_path ftr_reader_copy_path(const struct ftr_reader *reader, uint64_t number,
                                          uint64_t codes[FTR_MAX_PATH]);
