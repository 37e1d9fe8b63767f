#include "fabric/objects/av.h"

#include "fabric/address/address.h"
#include "fabric/transfer.h"
#include "record/encoding/define.h"
#include <rdma/fi_domain.h>
#include <stdlib.h>

enum {
    FIRST_SLOTS = 64,
    MAX_INSERTED = 1 << 24, /* a larger count is taken for a mistake, and not read */
};

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;

void ftr_av_opened(const struct ftr_wrapped *call, struct ftr_fid *domain, void *fid,
                   const struct ftr_fi_av_attr *attr)
{
    struct ftr_fid *av = ftr_fid_new(call, domain, FTR_KIND_av, fid);
    if (!av)
        return;
    int bits = attr ? attr->rx_ctx_bits : 0;
    av->av.mask = bits > 0 && bits < 64 ? UINT64_MAX >> bits : UINT64_MAX;
    av->av.in_sequence = attr && attr->type == FI_AV_TABLE && !attr->name;
    ftr_fid_publish(call->thread, av);
}

void ftr_peer_table_free(struct ftr_peer_table *table)
{
    while (table) {
        struct ftr_peer_table *outgrown = table->outgrown;
        free(table);
        table = outgrown;
    }
}

static void store(struct ftr_peer_table *table, fi_addr_t fi_addr, uint64_t label)
{
    uint64_t slot = ftr_peer_slot(table, fi_addr);
    table->used += !table->slots[slot].fi_addr;
    table->slots[slot].fi_addr = fi_addr + 1;
    table->slots[slot].label = label;
}

static struct ftr_peer_table *grown(struct ftr_peer_table *old)
{
    uint64_t slots = old ? 2 * (old->mask + 1) : FIRST_SLOTS;
    struct ftr_peer_table *table = calloc(1, sizeof *table + slots * sizeof *table->slots);
    if (!table)
        return NULL;
    table->outgrown = old;
    table->mask = slots - 1;
    for (uint64_t i = 0; old && i <= old->mask; i++)
        if (old->slots[i].label)
            store(table, old->slots[i].fi_addr - 1, old->slots[i].label);
    return table;
}

/* Label 0 forgets the address. The caller holds the lock. */
static void remember(struct ftr_fid *av, fi_addr_t fi_addr, uint64_t label)
{
    struct ftr_peer_table *table = av->av.peers;
    if (!table || table->used > table->mask / 2)
        table = grown(table);
    if (!table || fi_addr == FI_ADDR_NOTAVAIL)
        return;
    store(table, fi_addr & av->av.mask, label);
    av->av.peers = table;
}

/* Reads one address of those given to fi_av_insert, and returns the next; NULL if it cannot. */
static const char *next_address(const struct ftr_fid *av, const char *at, char *text)
{
    const struct ftr_fid *domain = ftr_linked(av->parent);
    size_t size = domain ? domain->addr_size : 0;
    if (av->addr_format == FI_ADDR_STR && av->strings == FTR_STRINGS_POINTERS) {
        const char *string;
        memcpy(&string, at, sizeof string);
        return ftr_address_text(text, FI_ADDR_STR, string, 0) ? at + sizeof string : NULL;
    }
    if (av->addr_format == FI_ADDR_STR && av->strings == FTR_STRINGS_UNKNOWN &&
        strncmp(at, "fi_", 3) != 0)
        return NULL;
    size_t used = ftr_address_text(text, av->addr_format, at, 0);
    if (!used)
        used = ftr_address_text(text, av->addr_format, at, size);
    return used ? at + used : NULL;
}

void ftr_put_inserted(struct ftr_thread *thread, const struct ftr_fid *av, const void *addresses,
                      size_t count)
{
    if (!addresses || count > MAX_INSERTED) {
        ftr_put_null(thread);
        return;
    }
    ftr_put_list(thread);
    const char *at = addresses;
    for (size_t i = 0; i < count && at; i++) {
        char text[FTR_ADDRESS_TEXT];
        at = next_address(av, at, text);
        ftr_put_string(thread, at ? text : NULL);
    }
    ftr_put_end(thread);
}

/* The fi_addr_t of the next address. A table numbers them in order, so a program need not ask. */
static fi_addr_t next_fi_addr(struct ftr_fid *av, const fi_addr_t *given, bool all_went_in)
{
    av->av.in_sequence &= all_went_in && (!given || *given == av->av.next_index);
    uint64_t index = av->av.next_index++;
    if (given)
        return *given;
    return av->av.in_sequence ? index : FI_ADDR_NOTAVAIL;
}

void ftr_av_inserted(struct ftr_fid *av, const void *addresses, size_t count,
                     const fi_addr_t *given, int ret)
{
    const char *at = count <= MAX_INSERTED ? addresses : NULL;
    ftr_lock(&lock);
    for (size_t i = 0; i < count && at; i++) {
        char text[FTR_ADDRESS_TEXT];
        at = next_address(av, at, text);
        fi_addr_t fi_addr = next_fi_addr(av, given ? &given[i] : NULL, at && (size_t)ret == count);
        if (at && fi_addr != FI_ADDR_NOTAVAIL)
            remember(av, fi_addr, ftr_define_label(text));
    }
    ftr_unlock(&lock);
}

/* The provider made these addresses from names, so only it can tell what they are. */
void ftr_av_resolved(struct ftr_fid *av, size_t count, const fi_addr_t *given, int ret)
{
    const struct fi_ops_av *ops = (const struct fi_ops_av *)ftr_real_table(av->fid, 0);
    ftr_lock(&lock);
    av->av.in_sequence &= (size_t)ret == count;
    for (size_t i = 0; i < count && (size_t)ret == count && ops->lookup; i++) {
        fi_addr_t fi_addr = next_fi_addr(av, given ? &given[i] : NULL, true);
        uint64_t address[FTR_ADDRESS_TEXT / sizeof(uint64_t)] = {0};
        size_t size = sizeof address;
        if (fi_addr != FI_ADDR_NOTAVAIL &&
            ops->lookup((struct fid_av *)av->fid, fi_addr, address, &size) == 0 &&
            size <= sizeof address)
            remember(av, fi_addr, ftr_address_label(av->addr_format, address, size));
    }
    ftr_unlock(&lock);
}

void ftr_av_removed(struct ftr_fid *av, const fi_addr_t *removed, size_t count)
{
    ftr_lock(&lock);
    av->av.in_sequence = false;
    for (size_t i = 0; removed && i < count; i++)
        if (removed[i] != FI_ADDR_NOTAVAIL)
            remember(av, removed[i], 0);
    ftr_unlock(&lock);
}
