/* Suppression files, which leave out known findings. docs/ci.md gives their form. */
#pragma once

#include "analyse/findings/finding.h"

/* A zeroed struct suppresses nothing. */
struct ftr_suppressions {
    struct ftr_suppression *list;
    size_t count, capacity;
};

/* Adds the file's lines. Returns false if it cannot be read or has a bad line, and adds why to
 * `problem`, safe for a terminal. */
bool ftr_suppressions_read(struct ftr_suppressions *suppressions, const char *path,
                           struct ftr_text *problem);
void ftr_suppressions_free(struct ftr_suppressions *suppressions);

/* Frees the findings that match, and returns how many they were. */
size_t ftr_suppress(const struct ftr_suppressions *suppressions, struct ftr_findings *findings);

/* Adds a narrow line that suppresses the finding, with no newline. */
void ftr_suppression_for(const struct ftr_finding *finding, struct ftr_text *out);
