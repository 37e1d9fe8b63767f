#include "analyse/transports/routes.h"

#include "analyse/fabric/peers.h"
#include "analyse/roles/shape.h"
#include "base/hash.h"
#include "base/intmap.h"

/* An object that can send. Only UCX's have one peer. */
struct endpoint {
    const char *library, *transports;
    uint64_t peer; /* a label, or FTR_ABSENT */
};

/* What one endpoint sent to one peer. */
struct link {
    const struct endpoint *endpoint;
    uint64_t peer, transfers, bytes, unsized;
};

struct function_facts {
    bool known;
    const struct ftr_field *object, *peer, *bytes, *result; /* no `object` unless it sends */
};

struct task_state {
    struct ftr_intmap endpoints, links;
    struct function_facts *functions;
    size_t capacity;
};

struct ftr_routes {
    struct ftr_replay *replay;
    struct task_state *tasks;
    size_t task_count;
    struct ftr_intmap texts; /* the lists of transports, each once */
    struct ftr_peers *peers;
    struct ftr_route *table;
};

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char *ftr_transports_text(struct ftr_value list)
{
    char **names = NULL;
    size_t count = 0, capacity = 0;
    FTR_EACH (name, list) {
        FTR_RESERVE(names, capacity, count + 1);
        count += (names[count] = ftr_value_text(name)) != NULL;
    }
    if (count)
        qsort(names, count, sizeof *names, by_text);
    struct ftr_text text = {0};
    for (size_t i = 0; i < count; i++) {
        ftr_text_printf(&text, "%s%s", i ? ", " : "", names[i]);
        free(names[i]);
    }
    free(names);
    ftr_text_string(&text);
    return text.data;
}

/* Takes the text over. NULL for an empty one. */
static const char *intern(struct ftr_routes *self, char *text)
{
    uint64_t key = text ? ftr_hash(0, text, strlen(text)) : 0;
    const char *known = ftr_intmap_get(&self->texts, key);
    if (known || !text || !*text) {
        free(text);
        return known;
    }
    ftr_intmap_put(&self->texts, key, text);
    return text;
}

static uint64_t key_of(struct ftr_value handle)
{
    return handle.tag == FTR_VALUE_WORD ? ftr_mix((uintptr_t)handle.type, handle.word) : 0;
}

static uint64_t label_in(struct ftr_value value)
{
    return value.tag == FTR_VALUE_WORD && value.type->class == FTR_CLASS_LABEL ? value.word
                                                                               : FTR_ABSENT;
}

static const char *text_of_label(const struct ftr_task *task, uint64_t label)
{
    return label == FTR_ABSENT ? NULL : ftr_reader_label(task->reader, label);
}

static void see_event(void *context, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_routes *self = context;
    if (!ftr_item_is_event(event, "handle"))
        return;
    struct ftr_value name = ftr_value_get(event->body, "name");
    if (name.tag != FTR_VALUE_WORD)
        return;
    bool is_ucx = strcmp(name.type->name, "ucp_ep") == 0;
    struct ftr_value how = ftr_value_get(event->body, is_ucx ? "transports" : "provider");
    const char *provider = text_of_label(task, label_in(how));
    if (!is_ucx && (!provider || strcmp(name.type->name, "mr") == 0))
        return;
    struct endpoint *endpoint =
        ftr_intmap_obtain(&self->tasks[task->index].endpoints, key_of(name), sizeof *endpoint);
    *endpoint = (struct endpoint){
        .library = is_ucx ? "UCX" : "libfabric",
        .transports = intern(self, is_ucx ? ftr_transports_text(how) : ftr_strdup(provider)),
        .peer = label_in(ftr_value_get(event->body, "peer")),
    };
}

static const struct function_facts *facts_of(struct task_state *state,
                                             const struct ftr_function *function)
{
    static const char *const sending[] = {"ucx-send", "ucx-rma", "fi-send", "fi-rma", "fi-atomic"};
    FTR_RESERVE(state->functions, state->capacity, (size_t)function->number + 1);
    struct function_facts *facts = &state->functions[function->number];
    for (size_t i = 0; !facts->known && i < FTR_COUNT(sending); i++)
        if (ftr_has_word(function->roles, sending[i]))
            *facts = (struct function_facts){.object = ftr_field_used_as(function, "object"),
                                             .peer = ftr_field_used_as(function, "peer"),
                                             .bytes = ftr_field_used_as(function, "bytes"),
                                             .result = ftr_field_named(function, "ret")};
    facts->known = true;
    return facts;
}

static void see_call(void *context, struct ftr_task *task, const struct ftr_item *call)
{
    struct task_state *state = &((struct ftr_routes *)context)->tasks[task->index];
    const struct function_facts *facts = facts_of(state, call->function);
    if (!facts->object || (int64_t)ftr_item_word(call, facts->result) < 0)
        return;
    uint64_t key = key_of(ftr_item_value(call, facts->object));
    const struct endpoint *endpoint = ftr_intmap_get(&state->endpoints, key);
    if (!endpoint)
        return;
    uint64_t peer = facts->peer ? ftr_item_word(call, facts->peer) : endpoint->peer;
    uint64_t bytes = ftr_item_word(call, facts->bytes);
    struct link *link = ftr_intmap_obtain(&state->links, ftr_mix(key, peer), sizeof *link);
    link->endpoint = endpoint;
    link->peer = peer;
    link->transfers++;
    link->bytes += bytes == FTR_ABSENT ? 0 : bytes;
    link->unsized += bytes == FTR_ABSENT;
}

struct ftr_routes *ftr_routes_new(struct ftr_replay *replay, bool counts_traffic)
{
    struct ftr_routes *self = ftr_alloc(1, sizeof *self);
    self->replay = replay;
    self->task_count = ftr_replay_task_count(replay);
    self->tasks = ftr_alloc(self->task_count, sizeof *self->tasks);
    ftr_replay_observe(replay,
                       &(struct ftr_observer){.self = self,
                                              .event = see_event,
                                              .layer_call = counts_traffic ? see_call : NULL});
    return self;
}

struct ftr_endpoint_facts ftr_routes_endpoint(const struct ftr_routes *routes,
                                              const struct ftr_task *task, struct ftr_value ep)
{
    const struct endpoint *endpoint =
        ftr_intmap_get(&routes->tasks[task->index].endpoints, key_of(ep));
    if (!endpoint)
        return (struct ftr_endpoint_facts){0};
    return (struct ftr_endpoint_facts){text_of_label(task, endpoint->peer), endpoint->transports};
}

struct ftr_task *ftr_routes_owner(struct ftr_routes *routes, const struct ftr_task *task,
                                  const char *address)
{
    if (!routes->peers) {
        routes->peers = ftr_peers_new();
        for (size_t i = 0; i < routes->task_count; i++)
            ftr_peers_add(routes->peers, ftr_replay_task(routes->replay, i)->reader);
    }
    size_t index = ftr_peers_index_of(routes->peers, task->reader, address);
    return index < routes->task_count ? ftr_replay_task(routes->replay, index) : NULL;
}

static void add_link(struct ftr_routes *self, struct ftr_task *task, const struct link *link)
{
    struct ftr_task *peer = ftr_routes_owner(self, task, text_of_label(task, link->peer));
    struct ftr_route wanted = {.from = ftr_reader_process(task->reader)->host,
                               .to = peer ? ftr_reader_process(peer->reader)->host : NULL,
                               .library = link->endpoint->library,
                               .transports = link->endpoint->transports,
                               .to_itself = peer == task,
                               .receiver = peer},
                     *route;
    wanted.key = ftr_format("%s\n%s\n%s\n%s\n%d", wanted.from, peer ? wanted.to : "",
                            wanted.library, wanted.transports, wanted.to_itself);
    HASH_FIND_STR(self->table, wanted.key, route);
    if (route) {
        free(wanted.key);
    } else {
        route = ftr_copy(&wanted, sizeof wanted);
        HASH_ADD_KEYPTR(hh, self->table, route->key, strlen(route->key), route);
    }
    route->transfers += link->transfers;
    route->bytes += link->bytes;
    route->unsized += link->unsized;
    if (route->sender_count && route->senders[route->sender_count - 1] == task) {
        /* A map's order is not the same twice, and the example should be. */
        if (route->sender_count == 1 && peer && peer->index < route->receiver->index)
            route->receiver = peer;
        return;
    }
    FTR_RESERVE(route->senders, route->sender_capacity, route->sender_count + 1);
    route->senders[route->sender_count++] = task;
}

static int heavier_first(const struct ftr_route *one, const struct ftr_route *other)
{
    if (one->bytes != other->bytes)
        return one->bytes > other->bytes ? -1 : 1;
    return strcmp(one->key, other->key);
}

const struct ftr_route *ftr_routes_list(struct ftr_routes *routes)
{
    for (size_t i = 0; i < routes->task_count; i++) {
        const struct link *link;
        for (uint32_t at = 0; (link = ftr_intmap_next(&routes->tasks[i].links, &at));)
            if (link->endpoint->transports)
                add_link(routes, ftr_replay_task(routes->replay, i), link);
        ftr_intmap_clear(&routes->tasks[i].links, free);
    }
    HASH_SORT(routes->table, heavier_first);
    return routes->table;
}

static void free_route(struct ftr_route *route)
{
    free(route->senders);
    free(route->key);
    free(route);
}

void ftr_routes_free(struct ftr_routes *routes)
{
    for (size_t i = 0; i < routes->task_count; i++) {
        ftr_intmap_clear(&routes->tasks[i].endpoints, free);
        ftr_intmap_clear(&routes->tasks[i].links, free);
        free(routes->tasks[i].functions);
    }
    ftr_intmap_clear(&routes->texts, free);
    ftr_peers_free(routes->peers);
    FTR_TABLE_FREE(routes->table, free_route);
    free(routes->tasks);
    free(routes);
}
