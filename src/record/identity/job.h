/* The job that this process belongs to, as its launcher's variables tell it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct ftr_job {
    uint64_t family; /* the same on all hosts, and in all worlds that one launcher starts */
    uint64_t world;  /* tells those worlds apart */
    char id[48];     /* for the folder's name */
    bool alone;      /* no launcher: `family` stands for this process */
    bool anonymous;  /* a launcher that gives no id: `family` is shared with its other jobs */
    bool spawned;
    int spawn_number; /* 0 if the launcher gives none */
    int rank, size;   /* -1 and 0 if unknown */
    const char *rank_variable;
    const char *launcher; /* "openmpi", "hydra", "slurm" and so on; NULL if unknown */
};

void ftr_job_read(struct ftr_job *job);

/* Moves a process that seemed to be alone into the job that `size` ranks of its program share. */
void ftr_job_join_anonymous(struct ftr_job *job, int size);

/* The same once MPI has shown a world of that size, which may be a step of Slurm. */
void ftr_job_join_world(struct ftr_job *job, int size);

/* When the launcher started the process, or the wrapper above it, that was given this rank. */
int64_t ftr_job_task_start_ns(const struct ftr_job *job);
