#include "analyse/summary/dependencies.h"

#include "analyse/replay/pending.h"
#include "analyse/summary/path.h"
#include "base/hash.h"
#include "base/intmap.h"

struct dependencies {
    struct ftr_summary *summary;
    struct ftr_intmap sources; /* by task and communicator */
};

/* The members from which a process receives in a communicator's topology. */
struct neighbours {
    size_t count;
    int64_t members[];
};

/* The parts of a collective that one part waits for: the last to begin, when it did, and the
 * longest path that leads to any of them. */
struct causes {
    const struct ftr_op *last;
    int64_t arrival, length;
};

static int64_t start_time(const struct dependencies *self, const struct ftr_op *op)
{
    return ftr_sources_time(self->summary->sources, op->task, op->start.entry);
}

static bool finished_before(const struct dependencies *self, const struct ftr_op *op, int64_t time)
{
    return op->finish.function &&
           ftr_sources_time(self->summary->sources, op->task, op->finish.exit) < time;
}

static void on_found_receive(void *context, struct ftr_op *send, const struct ftr_op *receive)
{
    struct dependencies *self = context;
    ftr_path_depend(self->summary->path, send, receive,
                    ftr_path_length(self->summary->path, receive));
}

static void on_matched(void *context, struct ftr_op *send, struct ftr_op *receive)
{
    struct dependencies *self = context;
    ftr_path_depend(self->summary->path, receive, send, ftr_path_length(self->summary->path, send));
    if (ftr_send_may_wait(send))
        on_found_receive(self, send, receive);
}

static void add_cause(const struct dependencies *self, struct causes *causes,
                      const struct ftr_collective *collective, int64_t member)
{
    if (member < 0 || member >= collective->comm->size || !collective->ops[member])
        return;
    const struct ftr_op *op = collective->ops[member];
    int64_t arrival = start_time(self, op);
    if (!causes->last || arrival > causes->arrival) {
        causes->last = op;
        causes->arrival = arrival;
    }
    causes->length = ftr_later(causes->length, ftr_path_length(self->summary->path, op));
}

static struct causes causes_of(const struct dependencies *self, const struct ftr_op *op,
                               const struct ftr_collective *collective, const struct causes *all,
                               const struct causes *lower)
{
    struct causes some = {0};
    if (!op->start.function || !op->maker)
        return some;
    const struct ftr_local_site *maker =
        ftr_catalog_find(&self->summary->catalog, op->task, op->maker, op->made_at);
    const struct neighbours *neighbours;
    switch (maker->site->function->pattern) {
    case FTR_PATTERN_ALL:
        return *all;
    case FTR_PATTERN_PREFIX:
        return *lower;
    case FTR_PATTERN_TO_ROOT:
        return op->peer_member == op->member ? *all : some;
    case FTR_PATTERN_FROM_ROOT:
        add_cause(self, &some, collective, op->peer_member);
        return some;
    case FTR_PATTERN_NEIGHBOURS:
        neighbours = ftr_intmap_get(&self->sources, ftr_mix(op->task->index, op->comm->key));
        for (size_t i = 0; neighbours && i < neighbours->count; i++)
            add_cause(self, &some, collective, neighbours->members[i]);
        return some;
    case FTR_PATTERN_UNKNOWN:
        break;
    }
    return finished_before(self, op, all->arrival) ? some : *all;
}

static void on_gathered(void *context, struct ftr_collective *collective)
{
    struct dependencies *self = context;
    struct causes all = {0}, lower = {0};
    for (int member = 0; member < collective->comm->size; member++)
        add_cause(self, &all, collective, member);
    for (int member = 0; member < collective->comm->size; member++) {
        struct ftr_op *op = collective->ops[member];
        if (!op)
            continue;
        struct causes causes = causes_of(self, op, collective, &all, &lower);
        if (causes.last)
            ftr_path_depend(self->summary->path, op, causes.last, causes.length);
        add_cause(self, &lower, collective, member);
    }
}

static void on_event(void *context, struct ftr_task *task, const struct ftr_item *event)
{
    struct dependencies *self = context;
    struct ftr_value sources = ftr_value_get(event->body, "sources");
    if (sources.tag == FTR_VALUE_NULL || !ftr_item_is_event(event, "handle"))
        return;
    const struct ftr_comm_view *view = ftr_view_of_handle(task, ftr_value_get(event->body, "name"));
    if (!view)
        return;
    size_t count = 0;
    FTR_EACH (source, sources)
        count++;
    struct neighbours *neighbours = ftr_alloc(1, sizeof *neighbours + count * sizeof(int64_t));
    FTR_EACH (source, sources)
        neighbours->members[neighbours->count++] = ftr_value_int(source, -1);
    free(ftr_intmap_put(&self->sources, ftr_mix(task->index, view->comm->key), neighbours));
}

static void on_ended(void *context)
{
    ftr_intmap_clear(&((struct dependencies *)context)->sources, free);
    free(context);
}

void ftr_dependencies_observe(struct ftr_summary *summary, struct ftr_replay *replay)
{
    struct dependencies *self = ftr_alloc(1, sizeof *self);
    self->summary = summary;
    ftr_replay_observe(replay, &(struct ftr_observer){.self = self,
                                                      .event = on_event,
                                                      .found_receive = on_found_receive,
                                                      .matched = on_matched,
                                                      .gathered = on_gathered,
                                                      .ended = on_ended});
}
