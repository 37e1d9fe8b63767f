/* What kept a journal from growing. The header's `wrapped` holds it once old chunks make way. */
#pragma once

#include <stdint.h>

enum ftr_limit {
    FTR_LIMIT_NONE,
    FTR_LIMIT_SETTING,
    FTR_LIMIT_BUDGET,
    FTR_LIMIT_FREE_SPACE,
    FTR_LIMIT_DISK_FULL,
    FTR_LIMIT_QUOTA,
    FTR_LIMIT_FILE_SIZE,
    FTR_LIMIT_OTHER,
};

/* As the header's `max_yaml`: the YAML gave way because free space ran short. */
#define FTR_YAML_GAVE_WAY 1

struct ftr_limit_words {
    const char *reason; /* of `dropped` events */
    const char *cause, *remedy;
};

/* Takes any number, since it may come from a damaged header. */
static inline const struct ftr_limit_words *ftr_limit_words(uint32_t limit)
{
    static const struct ftr_limit_words words[] = {
        [FTR_LIMIT_NONE] = {"max-size", "they were too large to record", "no setting keeps them"},
        [FTR_LIMIT_SETTING] = {"max-size", "the journal reached FITRACE_MAX_SIZE",
                               "a larger limit keeps them"},
        [FTR_LIMIT_BUDGET] = {"budget", "the journal used up its share of the default budget",
                              "more free space, or a size limit of your own, keeps them"},
        [FTR_LIMIT_FREE_SPACE] = {"no-room", "the disk was nearly full",
                                  "more free space keeps them"},
        [FTR_LIMIT_DISK_FULL] = {"no-room", "the disk was full", "more free space keeps them"},
        [FTR_LIMIT_QUOTA] = {"no-room", "the disk quota was used up", "a larger quota keeps them"},
        [FTR_LIMIT_FILE_SIZE] = {"no-room", "the journal reached the file size limit",
                                 "a larger `ulimit -f` keeps them"},
        [FTR_LIMIT_OTHER] = {"no-room", "the file system would not let the journal grow",
                             "the job's stderr has the error"},
    };
    return &words[limit < FTR_LIMIT_OTHER ? limit : FTR_LIMIT_OTHER];
}
