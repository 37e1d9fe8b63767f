/* One run: its processes, their journals, and a time line common to all of them. */
#pragma once

#include "base/settings/options.h"
#include "read/journal/reader.h"
#include "read/run/commands.h"

struct ftr_run_process {
    size_t index; /* in the run's `processes` */
    char *path;   /* of its journal */
    char *host;
    size_t host_index;           /* below the run's `host_count` */
    int rank, world, world_size; /* -1, 0 and 0 where there is none */
    int pid;
    enum ftr_state state;    /* when the run was opened */
    struct ftr_anchor first; /* from its header; with `pid`, it identifies the journal */
    int64_t start_wall_ns;
    int64_t offset; /* where its t = 0 lies on the common time line */
    double drift;   /* how much faster the common line runs than its `t`, as a fraction */
};

struct ftr_run_world {
    int number, size;         /* `size` is 0 if no journal knows it */
    size_t first, count;      /* its ranked processes, in `processes` */
    struct ftr_ranks missing; /* ranks below `size` with no readable journal */
};

struct ftr_run_unreadable {
    char *path, *problem;
};

struct ftr_run {
    char *path;                        /* of its folder, with links resolved */
    const char *name;                  /* the last part of that */
    struct ftr_run_process *processes; /* by world and rank; those with no rank come last */
    size_t process_count;              /* at least 1, from ftr_run_open() */
    struct ftr_run_world *worlds;      /* by number */
    size_t world_count;
    struct ftr_run_unreadable *unreadable; /* also second journals of one rank */
    size_t unreadable_count;
    size_t host_count;
    int64_t start_wall_ns; /* time 0 of the common line: the start of the first process */
    struct ftr_launches launches;
    bool is_packed; /* `path` is then the pack, and no path below it names a file on disk */
};

/* `where` is a run's folder, a folder of runs, the name of a run under FITRACE_DIR, one process's
 * file, or NULL for the latest run. Reads only headers, and keeps no descriptor open. Returns NULL
 * if there is no readable journal, and adds why, and what to do, to `problem` unless that is NULL.
 */
struct ftr_run *ftr_run_open(const char *where, struct ftr_text *problem);
void ftr_run_close(struct ftr_run *run);

/* The same, but a command that failed and left no trace gives a run with no process. */
struct ftr_run *ftr_run_open_or_failure(const char *where, struct ftr_text *problem);

/* The run whose files lie below `path` among those of read/file/packed.h. */
struct ftr_run *ftr_run_open_packed(const char *path, const char *name, bool or_failure,
                                    struct ftr_text *problem);

/* Adds "app-4711, started 2026-03-01 14:05:09 CET", in local time. Safe for a terminal. */
void ftr_run_describe(const struct ftr_run *run, struct ftr_text *out);

const struct ftr_run_process *ftr_run_find(const struct ftr_run *run, int world, int rank);

/* Adds one line for each unreadable journal (the first few) and each world with missing ranks,
 * with what to type to get them next time; each begins with `prefix`. Safe for a terminal. */
void ftr_run_describe_gaps(const struct ftr_run *run, const char *prefix, struct ftr_text *out);

/* As ftr_reader_open(), also if the file has been renamed since the run was opened. */
struct ftr_reader *ftr_run_reader(const struct ftr_run_process *process, unsigned flags,
                                  struct ftr_text *problem);

/* A process's `t` on the common time line. */
FTR_INLINE int64_t ftr_run_time(const struct ftr_run_process *process, int64_t t)
{
    return (int64_t)((uint64_t)process->offset + (uint64_t)t +
                     (uint64_t)(int64_t)((double)t * process->drift));
}

/* Calls `work` once for each process, from as many threads as there are cores. */
void ftr_run_each(const struct ftr_run *run,
                  void (*work)(const struct ftr_run_process *process, void *context),
                  void *context);
