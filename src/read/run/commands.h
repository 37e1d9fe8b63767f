/* The commands of `fitrace run` that a run belongs to, as noted in its folder once they ended.
 * There are several if one ran inside another, or if they shared a FITRACE_RUN. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

#define FTR_COMMANDS_FILE ".commands"

struct ftr_launched {
    const char *launch; /* its FITRACE_LAUNCH */
    const char *line;   /* as typed, without secrets */
    int64_t start_wall_ns;
    int status;              /* as wait() gives it */
    size_t run_count;        /* that it made */
    const char *failed_runs; /* the names of the first of those that failed, parted by "/" */
    bool ends_here;          /* this is its first run that failed, or else its last run */
};

struct ftr_launches {
    struct ftr_launched *items; /* in the order in which they ended */
    size_t count, capacity;
    struct ftr_text text; /* holds their strings */
};

struct ftr_launches ftr_launches_read(const char *run);
bool ftr_launches_append(const char *run, const struct ftr_launched *command);
void ftr_launched_encode(const struct ftr_launched *command, struct ftr_text *out); /* as it adds */
void ftr_launches_free(struct ftr_launches *launches);

/* The first command that failed and that `ends_here`, or NULL. */
const struct ftr_launched *ftr_launches_failure(const struct ftr_launches *launches);

/* Adds "`./job.sh` exited with status 1" or the like. Safe for a terminal. */
void ftr_launched_describe(const struct ftr_launched *command, struct ftr_text *out);
