/* An OTF2 archive being written, and the numbers by which its events and definitions refer to
 * processes and communicators. */
#pragma once

#include "analyse/replay/catalog.h"
#include "analyse/replay/sources.h"
#include <otf2/otf2.h>

enum {
    FTR_OTF2_CALL_SITE, /* attributes of an Enter record */
    FTR_OTF2_REPEATS,
};

struct ftr_otf2_comm {
    struct ftr_otf2_comm_key {
        uint64_t world, identity;
    } key;
    OTF2_CommRef number; /* OTF2_UNDEFINED_COMM if some of its members are unknown */
    char *name;
    uint64_t *places;
    uint32_t size, first_size;
    UT_hash_handle hh;
};

struct ftr_otf2_location {
    uint64_t place, events;
    uint32_t thread;
};

/* Every rank, traced or not, has a place: the ranks of each world in turn, and then the processes
 * with no rank. A place is a location group, and also the location of its thread 0. */
struct ftr_otf2 {
    OTF2_Archive *archive;
    const struct ftr_run *run;
    struct ftr_catalog catalog;
    uint64_t *world_places; /* the first of each world, and one past the last */
    uint64_t place_count;
    struct ftr_otf2_location *locations; /* those of the places, then further threads */
    size_t location_count, location_capacity;
    struct ftr_otf2_comm *comms;
    uint32_t comm_count;
    int64_t duration;
    struct ftr_text *problem; /* empty until something fails */
};

void ftr_otf2_assign_places(struct ftr_otf2 *self);
uint64_t ftr_otf2_place(const struct ftr_otf2 *self, const struct ftr_run_process *process);
OTF2_CommRef ftr_otf2_comm(struct ftr_otf2 *self, const struct ftr_comm *comm);
