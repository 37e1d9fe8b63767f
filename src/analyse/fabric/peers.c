#include "analyse/fabric/peers.h"

#include "analyse/roles/shape.h"
#include "base/hash.h"
#include "base/intmap.h"
#include <stdlib.h>
#include <string.h>

struct owner {
    int rank, world; /* the rank is -1 if several processes had the address */
    size_t index;    /* and this is then SIZE_MAX */
};

struct ftr_peers {
    struct ftr_intmap owners; /* by key_of() */
    size_t added;
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_loopback(const char *address)
{
    return starts_with(address, "127.") || starts_with(address, "[::1]:");
}

static uint64_t key_within(const char *host, const char *text)
{
    return ftr_hash(ftr_hash(0, host, strlen(host)), text, strlen(text));
}

/* Some addresses name an endpoint only within one host, so their key holds the host too. One that
 * stands for all of a host's interfaces is known by its port. */
static uint64_t key_of(const char *host, const char *address)
{
    if (starts_with(address, "0.0.0.0:") || starts_with(address, "[::]:"))
        return key_within(host, strrchr(address, ':'));
    bool local = is_loopback(address) || starts_with(address, "fi_shm://") ||
                 starts_with(address, "fi_ns://") || starts_with(address, "fi_sm2://");
    return key_within(local ? host : "", address);
}

struct ftr_peers *ftr_peers_new(void)
{
    return ftr_alloc(1, sizeof(struct ftr_peers));
}

void ftr_peers_free(struct ftr_peers *peers)
{
    if (peers)
        ftr_intmap_clear(&peers->owners, free);
    free(peers);
}

static void add_addresses(struct ftr_peers *peers, const struct ftr_process *process,
                          const char *fact)
{
    FTR_EACH (value, ftr_value_get(process->start, fact)) {
        if (value.tag != FTR_VALUE_STRING)
            continue;
        char *address = ftr_copy(value.at, (size_t)(value.end - value.at));
        uint64_t key = key_of(process->host, address);
        struct owner own = {process->rank, process->world, peers->added},
                     *known = ftr_intmap_get(&peers->owners, key);
        if (!known)
            ftr_intmap_put(&peers->owners, key, ftr_copy(&own, sizeof own));
        else if (known->rank != own.rank || known->world != own.world)
            known->rank = -1;
        if (known && known->index != own.index)
            known->index = SIZE_MAX;
        free(address);
    }
}

void ftr_peers_add(struct ftr_peers *peers, const struct ftr_reader *reader)
{
    add_addresses(peers, ftr_reader_process(reader), "fabric_addresses");
    add_addresses(peers, ftr_reader_process(reader), "ucx_addresses");
    peers->added++;
}

static const struct owner *owner_of(const struct ftr_peers *peers,
                                    const struct ftr_process *process, const char *address)
{
    if (!address)
        return NULL;
    const struct owner *owner = ftr_intmap_get(&peers->owners, key_of(process->host, address));
    if (!owner && is_loopback(address) && strchr(address, ':'))
        owner = ftr_intmap_get(&peers->owners, key_within(process->host, strrchr(address, ':')));
    return owner;
}

int ftr_peers_rank_of(const struct ftr_peers *peers, const struct ftr_reader *reader,
                      const char *address)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    const struct owner *owner = owner_of(peers, process, address);
    return owner && owner->world == process->world ? owner->rank : -1;
}

size_t ftr_peers_index_of(const struct ftr_peers *peers, const struct ftr_reader *reader,
                          const char *address)
{
    const struct owner *owner = owner_of(peers, ftr_reader_process(reader), address);
    return owner ? owner->index : SIZE_MAX;
}

int ftr_peers_rank(const struct ftr_peers *peers, const struct ftr_item *item)
{
    if (!peers->owners.count || !item->function || !ftr_is_of_layer(item->function, "fabric"))
        return -1;
    uint64_t label = ftr_item_word(item, ftr_field_named(item->function, "peer"));
    if (label == FTR_ABSENT)
        return -1;
    return ftr_peers_rank_of(peers, item->reader, ftr_reader_label(item->reader, label));
}
