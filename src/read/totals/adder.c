#include "read/totals/adder.h"

#include "read/totals/peers.h"
#include <stdlib.h>

// clang-format off
#define USES(X) \
    X(error) X(bytes) X(comm) X(dest) X(send_bytes) X(status) X(statuses) X(message) X(request) \
    X(requests) X(requests_completed) X(index) X(indices) X(freed)
#define ROLES(X) \
    X(send) X(receive) X(probe) X(matched) X(nonblocking) X(persistent) X(start) X(wait) X(test) \
    X(all) X(any) X(some) X(free)
// clang-format on

/* What the totals need to know of a function. Outside MPI it has no roles. */
struct outline {
#define DECLARE_USE(name) const struct ftr_field *name;
    USES(DECLARE_USE)
#define DECLARE_ROLE(name) bool name;
    struct {
        ROLES(DECLARE_ROLE)
    } is;
};

struct message {
    int peer;
    uint64_t bytes;
};

/* A persistent request. */
struct prepared {
    bool receives;
    struct message send;
};

struct ftr_adder {
    struct ftr_totals *totals;
    int64_t from; /* the `order` of the first call that counts */
    bool counts;  /* the present one does */
    struct ftr_intmap outlines, comms, prepared;
    /* The site to which a receive's bytes will go, by the name of its request or message. */
    struct ftr_intmap receives, probed;
    uint64_t *names; /* room for one call's requests */
    size_t name_capacity;
};

enum {
    STATUS_BYTES = 2,
    STATUS_CANCELLED = 4,
};

static const struct outline *outline_of(struct ftr_adder *adder,
                                        const struct ftr_function *function)
{
    struct outline *outline = ftr_intmap_get(&adder->outlines, function->number);
    if (FTR_LIKELY(outline))
        return outline;
    outline = ftr_intmap_obtain(&adder->outlines, function->number, sizeof *outline);
#define FIND_USE(name) outline->name = ftr_field_used_as(function, #name);
    USES(FIND_USE)
    bool is_mpi = ftr_is_of_layer(function, "mpi");
#define FIND_ROLE(name) outline->is.name = is_mpi && ftr_has_word(function->roles, #name);
    ROLES(FIND_ROLE)
    return outline;
}

static uint64_t amount(uint64_t word)
{
    return (int64_t)word < 0 ? 0 : word; /* FTR_ABSENT is negative */
}

/* Sites are numbered from 1, so none is taken for an empty slot. */
static void put_site(struct ftr_intmap *map, uint64_t name, uintptr_t site)
{
    if (site)
        ftr_intmap_put(map, name, (void *)site); // NOLINT(performance-no-int-to-ptr)
}

static uintptr_t take_site(struct ftr_intmap *map, uint64_t name)
{
    return (uintptr_t)ftr_intmap_take(map, name);
}

static void add_message(struct ftr_message_total *total, uint64_t bytes)
{
    total->count++;
    total->bytes += bytes;
}

static void add_send(struct ftr_adder *adder, struct message send)
{
    if (!adder->counts || send.peer == FTR_NO_PEER)
        return;
    add_message(&adder->totals->sizes[ftr_size_class(send.bytes)], send.bytes);
    if (send.peer != FTR_FOREIGN_PEER)
        add_message(ftr_peer_total(adder->totals, send.peer), send.bytes);
}

/* `site` is 0 for a call that has counted the bytes as its own. */
static void add_receive(struct ftr_adder *adder, uintptr_t site, const uint64_t *status)
{
    if (!adder->counts || amount(status[STATUS_CANCELLED]))
        return;
    adder->totals->received_bytes += amount(status[STATUS_BYTES]);
    if (site)
        ftr_site_total(adder->totals, site)->bytes += amount(status[STATUS_BYTES]);
}

static bool next_status(struct ftr_value *statuses, uint64_t status[FTR_MAX_WORDS])
{
    status[STATUS_BYTES] = status[STATUS_CANCELLED] = FTR_ABSENT;
    return ftr_value_next_words(statuses, status);
}

/* The status of a request that is still active says nothing of cancelling. */
static void complete(struct ftr_adder *adder, uint64_t request, const uint64_t *status)
{
    uintptr_t site =
        status[STATUS_CANCELLED] == FTR_ABSENT ? 0 : take_site(&adder->receives, request);
    if (site)
        add_receive(adder, site, status);
}

static void complete_chosen(struct ftr_adder *adder, const struct outline *outline,
                            const struct ftr_item *call, struct ftr_value statuses)
{
    uint64_t words[FTR_MAX_WORDS], status[FTR_MAX_WORDS];
    size_t count = 0;
    for (struct ftr_value names = ftr_item_value(call, outline->requests);
         ftr_value_next_words(&names, words); count++) {
        FTR_RESERVE(adder->names, adder->name_capacity, count + 1);
        adder->names[count] = words[0];
    }
    struct ftr_value indices = ftr_item_value(call, outline->indices);
    words[0] = ftr_item_word(call, outline->index);
    while ((outline->is.any || ftr_value_next_words(&indices, words)) &&
           next_status(&statuses, status))
        if (words[0] < count)
            complete(adder, adder->names[words[0]], status);
}

static void see_wait(struct ftr_adder *adder, const struct outline *outline,
                     const struct ftr_item *call)
{
    uint64_t words[FTR_MAX_WORDS], status[FTR_MAX_WORDS];
    struct ftr_value names = ftr_item_value(call, outline->requests_completed);
    struct ftr_value statuses =
        ftr_item_value(call, outline->status ? outline->status : outline->statuses);
    if (names.tag == FTR_VALUE_ARRAY || outline->is.all) {
        names = names.tag == FTR_VALUE_ARRAY ? names : ftr_item_value(call, outline->requests);
        while (ftr_value_next_words(&names, words) && next_status(&statuses, status))
            complete(adder, words[0], status);
    } else if (outline->is.any || outline->is.some) {
        complete_chosen(adder, outline, call, statuses);
    } else if (next_status(&statuses, status)) {
        complete(adder, ftr_item_word(call, outline->request), status);
    }
}

static void start(struct ftr_adder *adder, uint64_t request, uint32_t site)
{
    const struct prepared *prepared = ftr_intmap_get(&adder->prepared, request);
    if (prepared && prepared->receives)
        put_site(&adder->receives, request, site);
    else if (prepared)
        add_send(adder, prepared->send);
}

static void see_start(struct ftr_adder *adder, const struct outline *outline,
                      const struct ftr_item *call)
{
    start(adder, ftr_item_word(call, outline->request), call->site);
    struct ftr_value names = ftr_item_value(call, outline->requests);
    for (uint64_t words[FTR_MAX_WORDS]; ftr_value_next_words(&names, words);)
        start(adder, words[0], call->site);
}

static void see_message(struct ftr_adder *adder, const struct outline *outline,
                        const struct ftr_item *call)
{
    uint64_t request = ftr_item_word(call, outline->request), status[FTR_MAX_WORDS];
    struct message send = {FTR_NO_PEER, amount(ftr_item_word(call, outline->send_bytes))};
    if (outline->is.send)
        send.peer = ftr_peer_of(&adder->comms, ftr_item_word(call, outline->comm),
                                ftr_item_word(call, outline->dest));
    if (outline->is.persistent) {
        *(struct prepared *)ftr_intmap_obtain(&adder->prepared, request, sizeof(struct prepared)) =
            (struct prepared){outline->is.receive, send};
        return;
    }
    add_send(adder, send);
    if (!outline->is.receive)
        return;
    uintptr_t probe = take_site(&adder->probed, ftr_item_word(call, outline->message));
    if (outline->is.nonblocking) {
        put_site(&adder->receives, request, outline->is.matched ? probe : call->site);
        return;
    }
    struct ftr_value statuses = ftr_item_value(call, outline->status);
    if (next_status(&statuses, status))
        add_receive(adder, probe, status);
}

static void see_free(struct ftr_adder *adder, const struct ftr_field *freed, uint64_t name)
{
    if (strcmp(freed->type->name, "comm") == 0) {
        free(ftr_intmap_take(&adder->comms, name));
    } else if (strcmp(freed->type->name, "request") == 0) {
        free(ftr_intmap_take(&adder->prepared, name));
        take_site(&adder->receives, name);
    }
}

/* A call that failed has done nothing, unless it got a message too long for its buffer. */
static bool did_nothing(const struct outline *outline, const struct ftr_item *call)
{
    uint64_t error = ftr_item_word(call, outline->error);
    return error && error != FTR_ABSENT &&
           !ftr_value_is(ftr_item_value(call, outline->error), "MPI_ERR_TRUNCATE");
}

static void follow_messages(struct ftr_adder *adder, const struct outline *outline,
                            const struct ftr_item *call)
{
    if ((outline->is.wait || outline->is.test) && !outline->is.probe) {
        if (adder->receives.count)
            see_wait(adder, outline, call);
    } else if (did_nothing(outline, call)) {
        return;
    } else if (outline->is.probe) {
        if (outline->is.matched)
            put_site(&adder->probed, ftr_item_word(call, outline->message), call->site);
    } else if (outline->is.send || outline->is.receive) {
        see_message(adder, outline, call);
    } else if (outline->is.start) {
        see_start(adder, outline, call);
    } else if (outline->is.free && outline->freed && outline->freed->type) {
        see_free(adder, outline->freed, ftr_item_word(call, outline->freed));
    }
}

static void see_event(struct ftr_adder *adder, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "handle")) {
        ftr_peers_learn(&adder->comms, event);
    } else if (ftr_item_is_event(event, "untracked")) {
        struct ftr_value names = ftr_value_get(event->body, "requests");
        for (uint64_t words[FTR_MAX_WORDS]; ftr_value_next_words(&names, words);)
            take_site(&adder->receives, words[0]);
    } else if (ftr_item_is_event(event, "dropped")) {
        adder->totals->has_gaps |= event->order >= adder->from;
        ftr_intmap_clear(&adder->receives, NULL);
        ftr_intmap_clear(&adder->probed, NULL);
    }
}

void ftr_adder_see(struct ftr_adder *adder, const struct ftr_item *item)
{
    if (FTR_UNLIKELY(!item->function)) {
        see_event(adder, item);
        return;
    }
    const struct outline *outline = outline_of(adder, item->function);
    bool has_result = !item->fruitless && !item->unfinished;
    adder->counts = item->order >= adder->from;
    if (adder->counts) {
        struct ftr_totals *totals = adder->totals;
        struct ftr_site_total *site = ftr_site_total(totals, item->site);
        site->count += item->repeat;
        site->bytes += has_result ? amount(ftr_item_word(item, outline->bytes)) : 0;
        site->time += amount((uint64_t)item->dur);
        site->outer_time += item->in ? 0 : amount((uint64_t)item->dur);
        totals->calls += item->repeat;
        if (item->order >= totals->until && item->order < INT64_MAX)
            totals->until = item->order + 1;
    }
    if (has_result)
        follow_messages(adder, outline, item);
}

struct ftr_adder *ftr_adder_new(struct ftr_totals *totals)
{
    struct ftr_adder *adder = ftr_alloc(1, sizeof *adder);
    *adder = (struct ftr_adder){.totals = totals, .from = totals->until};
    return adder;
}

void ftr_adder_free(struct ftr_adder *adder)
{
    ftr_intmap_clear(&adder->outlines, free);
    ftr_intmap_clear(&adder->comms, free);
    ftr_intmap_clear(&adder->prepared, free);
    ftr_intmap_clear(&adder->receives, NULL);
    ftr_intmap_clear(&adder->probed, NULL);
    free(adder->names);
    free(adder);
}
