/* What `fitrace run` does once its command has ended. */
#pragma once

#include "cli/run_record.h"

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

struct ftr_made_runs {
    struct ftr_made_run *items; /* oldest first */
    size_t count, capacity;
};

/* The runs with a process whose FITRACE_LAUNCH begins with the command's. Completes the YAML of
 * those processes that were killed. */
struct ftr_made_runs ftr_aftermath_gather(const struct ftr_survey *before,
                                          const struct ftr_launched *command);
void ftr_made_runs_free(struct ftr_made_runs *made);

/* Says where the runs are, and why they failed. The run at `chosen` stands for the command. */
void ftr_aftermath_tell(const struct ftr_made_runs *made, size_t chosen, bool failed);
