/* Numbers the functions, call sites and call paths of a whole run, since each journal has numbers
 * of its own, and works out once what their roles mean. */
#pragma once

#include "analyse/replay/replay.h"
#include "base/table.h"
#include "read/render/frames.h"

enum ftr_call_kind {
    FTR_KIND_OTHER,
    FTR_KIND_SEND,
    FTR_KIND_RECEIVE,
    FTR_KIND_WAIT,
    FTR_KIND_COLLECTIVE,
    FTR_KIND_OTHER_LAYER, /* any call that is not MPI's */
};

/* Whose arrival a member of a collective needs before it can finish. */
enum ftr_pattern {
    FTR_PATTERN_UNKNOWN, /* up to the library: constructors, file access, sparse exchanges */
    FTR_PATTERN_ALL,
    FTR_PATTERN_FROM_ROOT,
    FTR_PATTERN_TO_ROOT,
    FTR_PATTERN_PREFIX,
    FTR_PATTERN_NEIGHBOURS,
};

struct ftr_sums {
    uint64_t count, bytes, time;
};

FTR_INLINE void ftr_sums_add(struct ftr_sums *sums, const struct ftr_sums *more)
{
    sums->count += more->count;
    sums->bytes += more->bytes;
    sums->time += more->time;
}

struct ftr_run_function {
    char *name, *roles;
    char *layer; /* its first role: "mpi", "fabric" or any other */
    size_t number;
    enum ftr_call_kind kind;
    enum ftr_pattern pattern;
    bool starts_mpi, ends_mpi, probes, is_query;
    bool is_fabric, transfers, registers, closes; /* in libfabric */
    struct ftr_sums sums;                         /* for the catalog's owner to fill */
    UT_hash_handle hh;
};

/* The calls of one function from one of the user's frames: a line, or without lines a function.
 * Its strings are the program's text. */
struct ftr_run_site {
    struct ftr_run_function *function;
    char *at;      /* the frame's position; in a function without lines, that of its first call */
    char *caller;  /* the frame's function; NULL if unknown */
    char *name;    /* for people: "solve at a.c:3", or as much of that as is known */
    char *through; /* the library's function that the frame called; NULL for a direct call */
    bool is_mpis_own; /* of UCX, with none of the user's code in its path */
    size_t number;
    struct ftr_sums sums;
    UT_hash_handle hh;
    char key[];
};

/* The calls of one function through one call path. */
struct ftr_run_path {
    uint64_t key;
    struct ftr_run_site *site;
    struct ftr_reader *reader; /* of the first task that took the path */
    uint32_t number_in_reader;
    struct ftr_sums sums;
    UT_hash_handle hh;
};

/* While that reader is open: the frames, without those of Python's interpreter if the script's are
 * there. For ftr_frames_free(). */
struct ftr_frames ftr_run_path_frames(const struct ftr_run_path *path);

/* A site as one journal has it. */
struct ftr_local_site {
    struct ftr_run_site *site;
    struct ftr_run_path *path;
    const struct ftr_field *bytes, *entries;
};

/* The tables list their entries by number, until their owner sorts them. */
struct ftr_catalog {
    struct ftr_run_function *functions;
    struct ftr_run_site *sites;
    struct ftr_run_path *paths;
    struct ftr_local_sites {
        struct ftr_local_site *sites;
        size_t capacity;
    } * tasks;
    size_t task_count;
};

void ftr_catalog_init(struct ftr_catalog *catalog, size_t task_count);
void ftr_catalog_forget_tasks(struct ftr_catalog *catalog); /* to go on with another replay */
void ftr_catalog_free(struct ftr_catalog *catalog);

const struct ftr_local_site *ftr_catalog_add(struct ftr_catalog *catalog,
                                             const struct ftr_task *task,
                                             const struct ftr_function *function, uint32_t site);

/* The result lasts until the next look-up. */
FTR_INLINE const struct ftr_local_site *ftr_catalog_find(struct ftr_catalog *catalog,
                                                         const struct ftr_task *task,
                                                         const struct ftr_function *function,
                                                         uint32_t site)
{
    const struct ftr_local_sites *local = &catalog->tasks[task->index];
    if (FTR_LIKELY(site < local->capacity && local->sites[site].site))
        return &local->sites[site];
    return ftr_catalog_add(catalog, task, function, site);
}

FTR_INLINE uint64_t ftr_call_bytes(const struct ftr_local_site *site, const struct ftr_item *call)
{
    int64_t bytes = (int64_t)ftr_item_word(call, site->bytes); /* FTR_ABSENT is negative */
    return bytes > 0 && !call->fruitless && !call->unfinished ? (uint64_t)bytes : 0;
}

/* True if the call returned an error. An empty poll or a request to try again is none. */
bool ftr_call_failed(const struct ftr_item *call);
