#include "analyse/fabric/peers.h"

#include "base/table.h"
#include <stdio.h>

enum {
    KEY_MAX = 512
};

struct owner {
    char *key;
    int rank, world;
    UT_hash_handle hh;
};

struct ftr_peers {
    struct owner *owners;
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_loopback(const char *address)
{
    return starts_with(address, "127.") || starts_with(address, "[::1]:");
}

static bool is_wildcard(const char *address)
{
    return starts_with(address, "0.0.0.0:") || starts_with(address, "[::]:");
}

/* Some addresses name an endpoint only within one host, so their key holds the host too. */
static void make_key(char *key, const char *host, const char *address)
{
    bool local = is_loopback(address) || starts_with(address, "fi_shm://") ||
                 starts_with(address, "fi_ns://") || starts_with(address, "fi_sm2://");
    if (is_wildcard(address))
        (void)snprintf(key, KEY_MAX, "%s *%s", host, strrchr(address, ':'));
    else
        (void)snprintf(key, KEY_MAX, "%s %s", local ? host : "", address);
}

static struct owner *find_owner(const struct ftr_peers *peers, const char *host,
                                const char *address)
{
    char key[KEY_MAX];
    make_key(key, host, address);
    struct owner *owner;
    HASH_FIND_STR(peers->owners, key, owner);
    return owner;
}

struct ftr_peers *ftr_peers_new(void)
{
    return ftr_alloc(1, sizeof(struct ftr_peers));
}

static void free_owner(struct owner *owner)
{
    free(owner->key);
    free(owner);
}

void ftr_peers_free(struct ftr_peers *peers)
{
    if (peers)
        FTR_TABLE_FREE(peers->owners, free_owner);
    free(peers);
}

void ftr_peers_add(struct ftr_peers *peers, const struct ftr_reader *reader)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    FTR_EACH (value, ftr_value_get(process->start, "fabric_addresses")) {
        if (value.tag != FTR_VALUE_STRING)
            continue;
        char *address = ftr_copy(value.at, (size_t)(value.end - value.at));
        struct owner *owner = find_owner(peers, process->host, address);
        if (!owner) {
            owner = ftr_alloc(1, sizeof *owner);
            char key[KEY_MAX];
            make_key(key, process->host, address);
            *owner = (struct owner){ftr_strdup(key), process->rank, process->world, {0}};
            HASH_ADD_KEYPTR(hh, peers->owners, owner->key, strlen(owner->key), owner);
        } else if (owner->rank != process->rank || owner->world != process->world) {
            owner->rank = -1;
        }
        free(address);
    }
}

int ftr_peers_rank_of(const struct ftr_peers *peers, const struct ftr_reader *reader,
                      const char *address)
{
    if (!address)
        return -1;
    const struct ftr_process *process = ftr_reader_process(reader);
    const struct owner *owner = find_owner(peers, process->host, address);
    if (!owner && is_loopback(address) && strchr(address, ':')) {
        char any_interface[KEY_MAX];
        (void)snprintf(any_interface, sizeof any_interface, "0.0.0.0%s", strrchr(address, ':'));
        owner = find_owner(peers, process->host, any_interface);
    }
    return owner && owner->world == process->world ? owner->rank : -1;
}

int ftr_peers_rank(const struct ftr_peers *peers, const struct ftr_item *item)
{
    if (!peers->owners || !item->function || !ftr_has_word(item->function->roles, "fabric"))
        return -1;
    uint64_t label = ftr_item_word(item, ftr_field_named(item->function, "peer"));
    if (label == FTR_ABSENT)
        return -1;
    return ftr_peers_rank_of(peers, item->reader, ftr_reader_label(item->reader, label));
}
