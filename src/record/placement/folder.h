/* Agrees on a run's folder with the job's other processes, through the file system alone.
 *
 * A folder lists its jobs in the file `.jobs`. The first process of a job makes the folder and the
 * entry; the others only read. A lock spares the file server, but they agree without it too. */
#pragma once

#include "record/identity/job.h"

struct ftr_folder {
    char *run;           /* absolute */
    int world;           /* -1 if the job has no ranks */
    unsigned generation; /* how often the job's id had been used before */
    bool is_first;       /* this process entered the job */
};

/* Finds or makes the job's folder in `runs`, of `least_generation` or later. With `ranked`, also a
 * world's number and its folder. False with errno. Call ftr_runs_unlock() once a journal is there.
 */
bool ftr_folder_enter(const char *runs, const struct ftr_job *job, bool ranked,
                      unsigned least_generation, struct ftr_folder *folder);

/* Removes a run's folder if it holds no process's files. */
void ftr_folder_remove_if_empty(const char *run);
