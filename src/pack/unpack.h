/* Opens a pack, which may come from anyone. Nothing is written under a name that it gives. */
#pragma once

#include "read/run/run.h"

/* True for a file that begins as a pack does. */
bool ftr_is_pack(const char *path);

/* As ftr_run_open(), or with `or_failure` as ftr_run_open_or_failure(). */
struct ftr_run *ftr_pack_open(const char *path, bool or_failure, struct ftr_text *problem);
