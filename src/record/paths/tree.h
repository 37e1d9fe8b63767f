/* The process's call paths, as a tree whose nodes the journal defines once. */
#pragma once

#include "record/paths/path.h"

/* The number of the path's innermost node, or 0 if memory ran out. Only a new path takes a lock.
 * Once the tree has used up its room, a new path is cut down to the frames that give `at`, and
 * `is_whole` is cleared. */
uint32_t ftr_path_define(const struct ftr_path *path, bool *is_whole);
