/* A process's YAML file: appended to in whole items, and bounded. The live thread and
 * ftr_complete_yaml() both write through this. */
#pragma once

#include "read/journal/reader.h"
#include "read/render/path_event.h"

struct ftr_yaml_file {
    /* Writes at an offset, or with NULL cuts the file there. False stops the file. */
    bool (*write)(struct ftr_yaml_file *file, const void *bytes, size_t size, uint64_t offset);
    uint64_t limit;
    bool may_be_killed;           /* then items are kept within pages */
    struct ftr_progress progress; /* of what is written */
    bool full, failed;
    struct ftr_text pending;
    struct ftr_shown_paths paths;
};

void ftr_yaml_file_free(struct ftr_yaml_file *file); /* its memory; the file stays */

/* Adds the items whose `order` is below `until`, or stops once it has added about `budget` bytes.
 * True if it stopped for that reason. */
bool ftr_yaml_file_append(struct ftr_yaml_file *file, struct ftr_reader *reader, int64_t until,
                          uint64_t budget);

/* Adds all that is left. If the file is full, or once `budget` bytes are added, that is a `dropped`
 * item and the last calls with the ending. */
void ftr_yaml_file_finish(struct ftr_yaml_file *file, struct ftr_reader *reader, uint64_t budget);

/* Ends the file with a `dropped` item, when the journal can no longer be read. */
void ftr_yaml_file_abandon(struct ftr_yaml_file *file, struct ftr_reader *reader, const char *why);

/* True if the file should be written again from the top, because its `start` is out of date. */
bool ftr_yaml_file_is_stale(const struct ftr_yaml_file *file, const struct ftr_reader *reader);
