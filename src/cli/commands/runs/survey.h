/* The runs in a folder of runs, as far as the headers of their journals tell. */
#pragma once

#include "cli/commands/runs/files.h"
#include "format/presence.h"
#include "read/run/commands.h"

/* A later one outweighs an earlier. */
enum ftr_activity {
    FTR_OVER,
    FTR_UNHEARD, /* a process on another host has fallen silent, and may only be suspended */
    FTR_STARTS,
    FTR_RUNS,
};

struct ftr_surveyed_journal {
    char *path;
    int rank;
    enum ftr_state state;
    int64_t last_seen_ns; /* on its host's wall clock */
};

struct ftr_surveyed_run {
    char *path;
    const char *name;
    struct ftr_run_files files;
    struct ftr_launches launches;
    struct ftr_surveyed_journal *journals; /* those with a header */
    size_t journal_count, journal_capacity;
    uint64_t ranks; /* of all its worlds, traced or not */
    int64_t start_ns, last_seen_ns;
    enum ftr_activity activity;
};

struct ftr_survey {
    char *folder;
    bool is_one_run;               /* the folder is itself a run */
    struct ftr_surveyed_run *runs; /* the oldest first */
    size_t count, capacity;
};

/* `where` is as the user typed it, or NULL. Ends the program if such a folder cannot be read. */
struct ftr_survey ftr_survey_runs(const char *where);
void ftr_survey_free(struct ftr_survey *survey);

/* False, with nothing to free, if the folder is no run. */
bool ftr_survey_run(const char *path, struct ftr_surveyed_run *run);
void ftr_surveyed_run_free(struct ftr_surveyed_run *run);
