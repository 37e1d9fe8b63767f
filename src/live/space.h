/* Makes the trace take less space when the run grows, when other programs fill the disk, and under
 * `ulimit -v`. Only for the live thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Lowers the journal's limit and the header's `max_yaml` if need be. `yaml` is that file's
 * descriptor, or -1. True if the YAML should give back the space that it holds. Cheap enough for
 * every write: a file server is asked seldom, and never while nothing grows. */
bool ftr_space_review(int yaml, uint64_t yaml_bytes);
