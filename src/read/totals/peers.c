#include "read/totals/peers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The group that ranks in arguments count through, as runs of evenly spaced world ranks. */
struct peers {
    uint64_t size;
    size_t count;
    struct run {
        uint64_t from, world_rank, step;
    } runs[];
};

void ftr_peers_learn(struct ftr_intmap *comms, const struct ftr_item *handle_event)
{
    struct ftr_value facts = handle_event->body, name = ftr_value_get(facts, "name");
    if (name.tag != FTR_VALUE_WORD || strcmp(name.type->name, "comm") != 0)
        return;
    int64_t remote_size = ftr_value_int(ftr_value_get(facts, "remote_size"), 0);
    int64_t size = remote_size ? remote_size : ftr_value_int(ftr_value_get(facts, "size"), 0);
    if (size <= 0)
        return;
    struct ftr_value runs = ftr_value_get(facts, remote_size ? "remote_members" : "members");
    uint64_t words[FTR_MAX_WORDS] = {0};
    size_t count = 0;
    for (struct ftr_value rest = runs; ftr_value_next_words(&rest, words);)
        count++;
    struct peers *peers = ftr_alloc(1, sizeof *peers + (count + 1) * sizeof *peers->runs);
    uint64_t from = 0;
    for (; ftr_value_next_words(&runs, words); from += words[1])
        peers->runs[peers->count++] = (struct run){from, words[0], words[2]};
    peers->runs[peers->count++] = (struct run){from, UINT64_MAX, 0};
    peers->size = (uint64_t)size;
    free(ftr_intmap_put(comms, name.word, peers));
}

int ftr_peer_of(const struct ftr_intmap *comms, uint64_t comm, uint64_t rank)
{
    const struct peers *peers = ftr_intmap_get(comms, comm);
    if (!peers || rank >= peers->size)
        return FTR_NO_PEER;
    const struct run *run = peers->runs;
    for (size_t left = peers->count; left > 1; left -= left / 2)
        if (run[left / 2].from <= rank)
            run += left / 2;
    uint64_t world_rank = run->world_rank + (rank - run->from) * run->step;
    return world_rank <= INT_MAX ? (int)world_rank : FTR_FOREIGN_PEER;
}
