/* What `fitrace run` does once its command has ended. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The runs in FITRACE_DIR before the command began, so that only new or changed ones are read. */
struct ftr_survey {
    char *runs;
    struct ftr_surveyed {
        char *path;
        uint64_t changed;
    } * folders; /* by path */
    size_t count, capacity;
};

void ftr_survey_take(struct ftr_survey *survey, const char *runs);
void ftr_survey_free(struct ftr_survey *survey);

/* For each run whose processes' FITRACE_LAUNCH begins with `launch`: completes the YAML of those
 * that were killed, and unless `quiet` says where it is and, if any was or the command `failed`,
 * why. False if there is none. */
bool ftr_aftermath(const struct ftr_survey *before, const char *launch, bool failed, bool quiet);
