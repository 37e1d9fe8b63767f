#include "export/otf2/numbering.h"

static size_t ranked_count(const struct ftr_run *run)
{
    const struct ftr_run_world *last = run->world_count ? &run->worlds[run->world_count - 1] : NULL;
    return last ? last->first + last->count : 0;
}

void ftr_otf2_assign_places(struct ftr_otf2 *self)
{
    const struct ftr_run *run = self->run;
    self->world_places = ftr_alloc(run->world_count + 1, sizeof *self->world_places);
    for (size_t i = 0; i < run->world_count; i++) {
        const struct ftr_run_world *world = &run->worlds[i];
        int64_t highest = world->count ? run->processes[world->first + world->count - 1].rank : -1;
        self->world_places[i + 1] =
            self->world_places[i] + (uint64_t)ftr_later(world->size, highest + 1);
    }
    self->place_count =
        self->world_places[run->world_count] + run->process_count - ranked_count(run);
}

/* UINT64_MAX if the run has no such rank. */
static uint64_t place_of_rank(const struct ftr_otf2 *self, int world, int rank)
{
    for (size_t i = 0; rank >= 0 && i < self->run->world_count; i++)
        if (self->run->worlds[i].number == world &&
            self->world_places[i] + (uint64_t)rank < self->world_places[i + 1])
            return self->world_places[i] + (uint64_t)rank;
    return UINT64_MAX;
}

uint64_t ftr_otf2_place(const struct ftr_otf2 *self, const struct ftr_run_process *process)
{
    if (process->rank >= 0)
        return place_of_rank(self, process->world, process->rank);
    return self->place_count - (self->run->process_count - process->index);
}

OTF2_CommRef ftr_otf2_comm(struct ftr_otf2 *self, const struct ftr_comm *comm)
{
    struct ftr_otf2_comm_key key = {(uint64_t)comm->world, comm->key};
    struct ftr_otf2_comm *known;
    HASH_FIND(hh, self->comms, &key, sizeof key, known);
    if (known)
        return known->number;
    known = ftr_alloc(1, sizeof *known);
    *known = (struct ftr_otf2_comm){
        .key = key,
        .name = ftr_strdup(comm->name ? comm->name : ""),
        .places = ftr_alloc((size_t)comm->size, sizeof *known->places),
        .size = (uint32_t)comm->size,
        .first_size = (uint32_t)comm->first_size,
    };
    bool whole = comm->size > 0;
    for (int i = 0; i < comm->size; i++) {
        known->places[i] = place_of_rank(self, comm->world, comm->ranks[i]);
        whole &= known->places[i] != UINT64_MAX;
    }
    known->number = whole ? self->comm_count++ : OTF2_UNDEFINED_COMM;
    HASH_ADD(hh, self->comms, key, sizeof key, known);
    return known->number;
}
