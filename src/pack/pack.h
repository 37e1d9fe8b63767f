/* Writes a run as one file: a tar archive, compressed with zstd. docs/packs.md lists its members.
 */
#pragma once

#include "analyse/replay/sources.h"

struct ftr_pack_options {
    bool anonymise;
    void (*journal_done)(void); /* called once for each, or twice if they are anonymised */
};

/* Writes the sources, and the answers that read/variables/answers.h has kept, to the descriptor. On
 * failure adds why to `problem`. */
bool ftr_pack_write(const struct ftr_sources *sources, struct ftr_pack_options options,
                    int descriptor, struct ftr_text *problem);
