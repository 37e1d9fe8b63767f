/* The files of the packs that have been opened. Each has a path below its pack's own, which names
 * nothing on disk. They last as long as the process, and are added before any thread reads. */
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "format/presence.h"

/* Beside a journal whose process had not ended: a `struct ftr_packed_life`. */
#define FTR_LIFE_SUFFIX ".life"
/* The journals that were left out, as pairs of strings that end in NUL: a name and a reason. */
#define FTR_UNREADABLE_FILE ".unreadable"

/* What was known of a process when it was packed, as in `struct ftr_life_signs`. */
struct ftr_packed_life {
    uint32_t life, proof;
    uint64_t shares_pids, lag_ns, age_ns;
};

struct ftr_packed_file {
    char *path;
    int descriptor;
    uint64_t offset, size;
    UT_hash_handle hh; /* `hh.next` is the file that was added next */
};

/* Takes the path over. A path that is known already keeps its first contents. */
void ftr_packed_add(char *path, int descriptor, uint64_t offset, uint64_t size);

const struct ftr_packed_file *ftr_packed_first(void);
const struct ftr_packed_file *ftr_packed_find(const char *path); /* or NULL */

/* Returns how many bytes there were. */
size_t ftr_packed_read(const struct ftr_packed_file *file, void *bytes, size_t size,
                       uint64_t offset);

/* Adds the first `most` bytes of a file. False if no pack has it. */
bool ftr_packed_load(const char *path, size_t most, struct ftr_text *out);
