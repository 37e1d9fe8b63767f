/* Notices a change in a buffer. The kernel does the reading, so a device's memory or a wild pointer
 * gives an error and is never touched. What is read stays in this process. */
#pragma once

#include "mpi/check/layout.h"

/* A zeroed struct stands for a buffer that could not be read. */
struct ftr_contents {
    bool known;
    uint64_t checksum;
    uint8_t *copy; /* of a small buffer, to tell where it changed */
};

bool ftr_read_safely(uintptr_t address, void *bytes, size_t size);

/* Free `copy` afterwards. */
struct ftr_contents ftr_contents_of(const struct ftr_layout *layout);

/* `position` gets that of the first changed byte of the data, or FTR_ABSENT. */
bool ftr_contents_have_changed(const struct ftr_contents *before, const struct ftr_layout *layout,
                               uint64_t *position);
