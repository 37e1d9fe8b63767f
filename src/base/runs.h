/* The folder of runs, as traced processes and the commands share it: the runs' names, the jobs that
 * each run lists, and the link to the latest. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FTR_LATEST "latest"
/* Where that link points from the start of `fitrace run` until its command has a run. */
#define FTR_STARTING ".starting"

/* A line of a run's FTR_JOBS_FILE. */
struct ftr_job_entry {
    uint64_t family, world; /* as in `struct ftr_job`; 0 for a command that traced no process */
    int number;             /* of the world, or -1 */
    unsigned generation;    /* how often the job's id had been used before */
    int64_t entered;        /* seconds on the wall clock */
    uint64_t name;          /* ftr_run_name_hash() of FITRACE_RUN */
};

struct ftr_job_entries {
    struct ftr_job_entry *items; /* the caller frees them */
    size_t count, capacity;
};

struct ftr_job_entries ftr_jobs_read(const char *run);
bool ftr_jobs_append(const char *run, const struct ftr_job_entry *entry);

bool ftr_is_run_name(const char *value);      /* true if FITRACE_RUN may have this value */
uint64_t ftr_run_name_hash(const char *name); /* 0 for NULL */
char *ftr_run_default_name(const char *program, const char *job); /* the caller frees it */
bool ftr_is_run_suffix(const char *rest);                         /* true for "" and for "-2" */

/* The suffix of the last run that was given this name, with 1 for none; 0 if there is no such run.
 * With `with_jobs`, only runs that a traced process has entered count. */
unsigned ftr_run_last_suffix(const char *runs, const char *name, bool with_jobs);
char *ftr_run_path(const char *runs, const char *name, unsigned suffix); /* the caller frees it */

/* Makes the folder of runs and those above it. False with errno. */
bool ftr_runs_make(const char *runs);

/* Makes a run that lists `entry`, under the name with the first free suffix from `suffix` on. The
 * run appears together with its entry, so processes that race need no lock: one that finds a run in
 * its way gets that run instead if `may_join`, which may be NULL, says so. Returns the run's path,
 * or NULL with errno. */
char *ftr_run_make(const char *runs, const char *name, unsigned suffix,
                   const struct ftr_job_entry *entry,
                   bool (*may_join)(const char *run, const struct ftr_job_entry *entry));

void ftr_runs_point_latest(const char *runs, const char *name);
bool ftr_runs_is_starting(const char *runs); /* true if that link points at FTR_STARTING */
