/* Finds the runs that the command of `fitrace run` made, and completes their files. */
#pragma once

#include "cli/commands/run/record.h"

/* The runs in FITRACE_DIR before the command began, so that only new or changed ones are read. */
struct ftr_run_list {
    char *runs;
    struct ftr_listed_run {
        char *path;
        uint64_t changed;
    } * folders; /* by path */
    size_t count, capacity;
};

void ftr_run_list_read(struct ftr_run_list *list, const char *runs);
void ftr_run_list_free(struct ftr_run_list *list);

struct ftr_made_runs {
    struct ftr_made_run *items; /* oldest first */
    size_t count, capacity;
};

/* The runs with a process whose FITRACE_LAUNCH begins with the command's. Completes the YAML of
 * those processes that were killed. */
struct ftr_made_runs ftr_made_runs_find(const struct ftr_run_list *before,
                                        const struct ftr_launched *command);
void ftr_made_runs_free(struct ftr_made_runs *made);
