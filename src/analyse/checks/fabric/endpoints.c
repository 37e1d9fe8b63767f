#include "analyse/checks/fabric/endpoints.h"

#include "analyse/fabric/negotiated.h"
#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_QUEUES = 12
};

/* A completion queue or a counter. Reading either makes progress. */
struct queue {
    uint64_t name;
    bool was_read;
    uint32_t opened_at;
    int64_t last_read;
};

struct endpoint {
    const struct ftr_task *task;
    uint64_t name;
    const char *address; /* NULL if unknown */
    bool is_connected;
    uint32_t closed_at; /* 0 while it is open */
    const struct queue *queues[MAX_QUEUES];
    size_t queue_count;
    const struct queue *for_receives; /* or NULL */
};

struct ftr_fabric_process {
    struct ftr_intmap endpoints, queues;
    struct ftr_negotiated negotiated;
    struct queue sets; /* any wait set or poll set, which may stand for its queues */
};

struct ftr_endpoints ftr_endpoints_new(struct ftr_diagnosis *diagnosis)
{
    return (struct ftr_endpoints){diagnosis,
                                  ftr_per_task(diagnosis, sizeof(struct ftr_fabric_process))};
}

void ftr_endpoints_free(struct ftr_endpoints *endpoints)
{
    for (size_t i = 0; i < ftr_task_count(endpoints->diagnosis); i++) {
        ftr_intmap_clear(&endpoints->processes[i].endpoints, free);
        ftr_intmap_clear(&endpoints->processes[i].queues, free);
        ftr_negotiated_free(&endpoints->processes[i].negotiated);
    }
}

static bool is_handle(struct ftr_value name, const char *kind)
{
    return name.tag == FTR_VALUE_WORD && strcmp(name.type->name, kind) == 0;
}

/* NULL for any other handle. */
static struct queue *queue_named(struct ftr_fabric_process *process, struct ftr_value name)
{
    bool is_queue = is_handle(name, "cq");
    if (!is_queue && !is_handle(name, "cntr"))
        return NULL;
    struct queue *queue =
        ftr_intmap_obtain(&process->queues, name.word << 1 | is_queue, sizeof *queue);
    queue->name = name.word;
    return queue;
}

static void learn_bindings(struct ftr_fabric_process *process, struct endpoint *endpoint,
                           struct ftr_value bindings)
{
    endpoint->queue_count = 0;
    FTR_EACH (binding, bindings) {
        const struct queue *queue = queue_named(process, ftr_value_get(binding, "fid"));
        struct ftr_value flags = ftr_value_get(binding, "flags");
        uint64_t receives;
        if (!queue || endpoint->queue_count == MAX_QUEUES)
            continue;
        endpoint->queues[endpoint->queue_count++] = queue;
        if (is_handle(ftr_value_get(binding, "fid"), "cq") && flags.tag == FTR_VALUE_WORD &&
            ftr_constant_value(flags.type, "FI_RECV", &receives) && (flags.word & receives))
            endpoint->for_receives = queue;
    }
}

void ftr_endpoints_see_event(struct ftr_endpoints *endpoints, const struct ftr_task *task,
                             const struct ftr_item *event)
{
    struct ftr_fabric_process *process = &endpoints->processes[task->index];
    ftr_negotiated_add(&process->negotiated, event);
    if (!ftr_item_is_event(event, "handle"))
        return;
    struct ftr_value name = ftr_value_get(event->body, "name");
    struct queue *queue = queue_named(process, name);
    if (queue)
        queue->opened_at = (uint32_t)ftr_key_word(event->body, "at");
    if (!is_handle(name, "ep"))
        return;
    struct endpoint *endpoint = ftr_intmap_obtain(&process->endpoints, name.word, sizeof *endpoint);
    endpoint->task = task;
    endpoint->name = name.word;
    endpoint->address = ftr_label_of(task, ftr_value_get(event->body, "address"));
    endpoint->is_connected = ftr_value_get(event->body, "peer").tag != FTR_VALUE_NULL;
    learn_bindings(process, endpoint, ftr_value_get(event->body, "bindings"));
}

void ftr_endpoints_see_call(struct ftr_endpoints *endpoints, const struct ftr_task *task,
                            const struct ftr_item *call)
{
    struct ftr_fabric_process *process = &endpoints->processes[task->index];
    const struct ftr_function *function = call->function;
    if (strstr(function->roles, "fi-poll") && function->field_count) {
        struct ftr_value name = ftr_item_value(call, &function->fields[0]);
        struct queue *queue = queue_named(process, name);
        if (!queue && is_handle(name, "eq"))
            return;
        queue = queue ? queue : &process->sets;
        queue->was_read = true;
        if (call->t + call->span > queue->last_read)
            queue->last_read = call->t + call->span;
    } else if (strstr(function->roles, "fi-open")) {
        ftr_negotiated_add(&process->negotiated, call);
    } else if (strstr(function->roles, "fi-close") && ftr_call_succeeded(call)) {
        struct ftr_value name = ftr_call_value(call, "fid");
        struct endpoint *endpoint =
            is_handle(name, "ep") ? ftr_intmap_get(&process->endpoints, name.word) : NULL;
        if (endpoint)
            endpoint->closed_at = call->site;
    }
}

/* The endpoints that have had an address: the last that was closed, and the last that is open. */
struct holders {
    const struct endpoint *closed, *open;
    size_t open_count;
};

static struct holders holders_of(const struct ftr_endpoints *self, const struct ftr_task *sender,
                                 const char *address)
{
    struct holders holders = {0};
    const char *host = ftr_reader_process(sender->reader)->host;
    bool names_host = address && strncmp(address, "127.", 4) != 0 && !strstr(address, "[::1]") &&
                      strncmp(address, "fi_", 3) != 0;
    FTR_EACH_TASK (owner, self->diagnosis) {
        if (!address || (!names_host && strcmp(ftr_reader_process(owner->reader)->host, host) != 0))
            continue;
        const struct endpoint *each;
        for (uint32_t at = 0;
             (each = ftr_intmap_next(&self->processes[owner->index].endpoints, &at));) {
            if (!each->address || strcmp(each->address, address) != 0)
                continue;
            holders.open_count += !each->closed_at;
            if (!each->closed_at)
                holders.open = each;
            else if (!each->is_connected) /* a connected one may share the listener's address */
                holders.closed = each;
        }
    }
    return holders;
}

bool ftr_endpoints_tell_closed(const struct ftr_endpoints *endpoints, struct ftr_finding *finding,
                               const struct ftr_task *sender, const char *address)
{
    struct holders holders = holders_of(endpoints, sender, address);
    const struct endpoint *closed = holders.closed;
    if (!closed || holders.open)
        return false;
    ftr_finding_line(finding, "likely cause: that address is ep%" PRIu64 ", which %s closed at %s",
                     closed->name, ftr_phrase_task(closed->task),
                     ftr_finding_site(finding, closed->task, closed->closed_at));
    return true;
}

static bool has_manual_progress(const struct ftr_negotiated *negotiated)
{
    for (size_t i = 0; i < negotiated->count; i++) {
        struct ftr_value domain =
            ftr_value_get(ftr_value_get(negotiated->uses[i].info->body, "fi_info"), "domain_attr");
        if (!ftr_value_is(ftr_value_get(domain, "data_progress"), "FI_PROGRESS_MANUAL"))
            return false;
    }
    return negotiated->count;
}

/* An endpoint that moves data only when its queues are read, and when that last happened. */
struct progress {
    const struct endpoint *endpoint; /* NULL if there is none, or the trace cannot tell */
    const struct queue *last_read;   /* NULL if none ever was */
};

static struct progress progress_at(const struct ftr_endpoints *self, const struct ftr_task *sender,
                                   const char *address)
{
    struct holders holders = holders_of(self, sender, address);
    const struct endpoint *endpoint = holders.open;
    if (holders.open_count != 1 || !endpoint->for_receives || endpoint->task->filtered ||
        endpoint->task->has_gap)
        return (struct progress){0};
    const struct ftr_fabric_process *process = &self->processes[endpoint->task->index];
    if (!has_manual_progress(&process->negotiated))
        return (struct progress){0};
    const struct queue *last = process->sets.was_read ? &process->sets : NULL;
    for (size_t i = 0; i < endpoint->queue_count; i++)
        if (endpoint->queues[i]->was_read &&
            (!last || endpoint->queues[i]->last_read > last->last_read))
            last = endpoint->queues[i];
    return (struct progress){endpoint, last};
}

/* A process that was gone by then could not have read anything. */
static bool was_alive(const struct ftr_endpoints *self, const struct ftr_task *task,
                      const struct ftr_task *sender)
{
    return ftr_since(ftr_task_time(sender, ftr_outcome_of(self->diagnosis, sender)->t),
                     ftr_task_time(task, ftr_outcome_of(self->diagnosis, task)->t)) < FTR_LONG_NS;
}

bool ftr_endpoints_never_read(const struct ftr_endpoints *endpoints, const struct ftr_task *sender,
                              const char *address)
{
    struct progress progress = progress_at(endpoints, sender, address);
    return progress.endpoint && !progress.last_read &&
           was_alive(endpoints, progress.endpoint->task, sender);
}

bool ftr_endpoints_tell_unread(const struct ftr_endpoints *endpoints, struct ftr_finding *finding,
                               const struct ftr_task *sender, const char *address, int64_t since)
{
    struct progress progress = progress_at(endpoints, sender, address);
    if (!progress.endpoint)
        return false;
    const struct ftr_task *owner = progress.endpoint->task;
    if (!was_alive(endpoints, owner, sender) ||
        (progress.last_read &&
         ftr_task_time(owner, progress.last_read->last_read) > ftr_task_time(sender, since)))
        return false;
    const struct queue *queue = progress.endpoint->for_receives;
    ftr_finding_blame(finding, owner);
    ftr_finding_line(finding,
                     "likely cause: that address is ep%" PRIu64 " of %s, which %s its completion "
                     "queue cq%" PRIu64 ", opened at %s",
                     progress.endpoint->name, ftr_phrase_task(owner),
                     progress.last_read ? "has since not read" : "never read", queue->name,
                     ftr_finding_site(finding, owner, queue->opened_at));
    ftr_finding_line(finding, "progress is manual, so an endpoint may take no message until its "
                              "own queue is read");
    return true;
}
