/* Numbers the functions and call sites of a whole run, since each journal has numbers of its own,
 * and works out once what their roles mean. */
#pragma once

#include "analyse/replay/replay.h"
#include "base/table.h"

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

struct ftr_run_site {
    struct ftr_run_function *function;
    const char *at;
    size_t number;
    struct ftr_sums sums;
    UT_hash_handle hh;
    char key[];
};

/* A site as one journal has it. */
struct ftr_local_site {
    struct ftr_run_site *site;
    const struct ftr_field *bytes, *entries;
};

/* The tables list their entries by number, until their owner sorts them. */
struct ftr_catalog {
    struct ftr_run_function *functions;
    struct ftr_run_site *sites;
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
