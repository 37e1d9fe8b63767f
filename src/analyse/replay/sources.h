/* The open readers of a whole run, as a replay wants them. */
#pragma once

#include "analyse/replay/replay.h"
#include "read/run/run.h"

struct ftr_sources {
    const struct ftr_run *run;
    struct ftr_reader **readers;
    const struct ftr_run_process **processes; /* of each reader, and so of each task */
    size_t count;
    struct ftr_text gaps; /* a line for each thing that could not be read */
};

void ftr_sources_open(struct ftr_sources *sources, const struct ftr_run *run, unsigned flags);
/* The same, with each reader at a late checkpoint: `chunks_earlier` has what ftr_reader_resume()
 * takes for each process. If it is NULL, all start at their beginning. */
void ftr_sources_resume(struct ftr_sources *sources, const struct ftr_run *run,
                        const uint64_t *chunks_earlier);
void ftr_sources_close(struct ftr_sources *sources);

/* A damaged journal may hold any number. Times within this limit can be added without overflow. */
#define FTR_LONGEST_TIME (INT64_C(1) << 56)

FTR_INLINE int64_t ftr_clamp(int64_t value, int64_t least, int64_t most)
{
    return value < least ? least : value > most ? most : value;
}

FTR_INLINE int64_t ftr_sane_time(int64_t time)
{
    return ftr_clamp(time, 0, FTR_LONGEST_TIME);
}

FTR_INLINE int64_t ftr_later(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

/* A task's `t` on the run's common time line. */
FTR_INLINE int64_t ftr_sources_time(const struct ftr_sources *sources, const struct ftr_task *task,
                                    int64_t t)
{
    return ftr_sane_time(ftr_run_time(sources->processes[task->index], ftr_sane_time(t)));
}

/* "rank 3", "world 1 rank 0" or "pid 4711 on node07". The caller frees it. */
char *ftr_process_label(const struct ftr_run_process *process);
