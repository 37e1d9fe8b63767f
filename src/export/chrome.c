/* The Trace Event format: a process for each rank, complete events for calls, flows for messages.
 */
#include "export/export.h"

#include "export/nest.h"
#include "read/render/entry.h"
#include "read/render/render.h"

enum {
    OUTPUT_BLOCK = 64 << 10
};

struct chrome {
    const struct ftr_sources *sources;
    struct ftr_replay *replay;
    struct ftr_catalog catalog;
    struct ftr_nest nest;
    FILE *file;
    struct ftr_text out;
    struct ftr_emitter emitter;
    uint64_t events, flows, threads;
};

struct thread {
    uint64_t pid, tid;
};

static void write_out(struct chrome *self)
{
    if (fwrite(self->out.data, 1, self->out.size, self->file) != self->out.size)
        ftr_replay_stop(self->replay);
    self->out.size = 0;
}

static struct ftr_emitter *begin_event(struct chrome *self, const struct thread *thread,
                                       const char *phase, const char *category, const char *name)
{
    if (self->out.size >= OUTPUT_BLOCK)
        write_out(self);
    ftr_text_put(&self->out, self->events++ ? "," : "");
    struct ftr_emitter *emitter = &self->emitter;
    ftr_emit_map(emitter, FTR_FLOW);
    ftr_entry_string(emitter, "ph", phase);
    ftr_entry_string(emitter, "cat", category);
    ftr_entry_string(emitter, "name", name);
    ftr_entry_count(emitter, "pid", thread->pid);
    ftr_entry_count(emitter, "tid", thread->tid);
    return emitter;
}

static void entry_microseconds(struct ftr_emitter *emitter, const char *key, int64_t nanoseconds)
{
    ftr_entry_int(emitter, key, nanoseconds / 1000);
    int rest = (int)(nanoseconds % 1000);
    char fraction[] = {'.', (char)('0' + rest / 100), (char)('0' + rest / 10 % 10),
                       (char)('0' + rest % 10)};
    ftr_text_add(emitter->out, fraction, sizeof fraction);
}

static struct ftr_emitter *begin_metadata(struct chrome *self, const struct thread *thread,
                                          const char *name)
{
    struct ftr_emitter *emitter = begin_event(self, thread, "M", "__metadata", name);
    ftr_entry_count(emitter, "ts", 0);
    ftr_entry_map(emitter, "args");
    return emitter;
}

static void end_with_args(struct ftr_emitter *emitter)
{
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
}

/* Perfetto takes thread ids to be unique across processes, and 0 to be the idle task. */
static const struct thread *thread_of(struct chrome *self, struct ftr_track *track)
{
    if (track->user)
        return track->user;
    struct thread *thread = track->user = ftr_alloc(1, sizeof *thread);
    thread->pid = track->task->index + 1;
    thread->tid = track->thread ? self->sources->count + ++self->threads : thread->pid;
    char *name = ftr_format("thread %d", track->thread);
    ftr_entry_string(begin_metadata(self, thread, "thread_name"), "name", name);
    end_with_args(&self->emitter);
    free(name);
    return thread;
}

static void name_process(struct chrome *self, size_t index)
{
    struct thread main_thread = {index + 1, index + 1};
    char *label = ftr_process_label(self->sources->processes[index]);
    ftr_entry_string(begin_metadata(self, &main_thread, "process_name"), "name", label);
    end_with_args(&self->emitter);
    ftr_entry_count(begin_metadata(self, &main_thread, "process_sort_index"), "sort_index", index);
    end_with_args(&self->emitter);
    free(label);
}

static void add_trace_item(struct ftr_text *out, const struct ftr_item *item)
{
    ftr_render_item(out, FTR_JSON, item);
    out->size--; /* its end of line */
}

static void write_slice(void *context, struct ftr_track *track, const struct ftr_slice *slice)
{
    struct chrome *self = context;
    const struct ftr_run_function *function = slice->site->function;
    struct ftr_emitter *emitter =
        begin_event(self, thread_of(self, track), "X",
                    function->is_fabric ? "libfabric" : function->layer, function->name);
    entry_microseconds(emitter, "ts", slice->begin);
    entry_microseconds(emitter, "dur", slice->end - slice->begin);
    ftr_emit_key(emitter, "args");
    ftr_emit_scalar(emitter);
    ftr_text_add(&self->out, track->payload.data + slice->payload_at, slice->payload_size);
    ftr_emit_end(emitter);
}

static void release_thread(void *context, struct ftr_track *track)
{
    (void)context;
    free(track->user);
}

static void on_call(void *context, struct ftr_task *task, const struct ftr_item *call)
{
    struct chrome *self = context;
    struct ftr_track *track = ftr_nest_track(&self->nest, task, call->thread);
    add_trace_item(&track->payload, call);
    ftr_nest_add(&self->nest, track, call);
}

static void on_event(void *context, struct ftr_task *task, const struct ftr_item *event)
{
    struct chrome *self = context;
    if (!ftr_has_word("start error crash signal hang leak dropped end", event->event))
        return;
    struct ftr_track *track = ftr_nest_track(&self->nest, task, (int)ftr_later(event->thread, 0));
    struct ftr_emitter *emitter =
        begin_event(self, thread_of(self, track), "i", "fitrace", event->event);
    entry_microseconds(emitter, "ts", ftr_sources_time(self->sources, task, event->t));
    ftr_entry_string(emitter, "s", "t");
    ftr_emit_key(emitter, "args");
    ftr_emit_scalar(emitter);
    add_trace_item(&self->out, event);
    ftr_emit_end(emitter);
}

static void write_flow(struct chrome *self, const struct thread *thread, const char *phase,
                       int64_t time)
{
    struct ftr_emitter *emitter = begin_event(self, thread, phase, "mpi", "message");
    entry_microseconds(emitter, "ts", time);
    ftr_entry_count(emitter, "id", self->flows);
    ftr_entry_string(emitter, "bp", "e");
    ftr_emit_end(emitter);
}

/* A flow must run forward in time and, for some viewers, end where a slice begins. A receive may
 * begin before its send, so the flow ends at a tiny slice just inside the receive's end. */
static void on_message(void *context, struct ftr_op *send, struct ftr_op *receive)
{
    struct chrome *self = context;
    if (!send || !receive || !send->start.function || !receive->finish.function || !receive->done)
        return;
    const struct thread *sender =
        thread_of(self, ftr_nest_track(&self->nest, send->task, send->start.thread));
    const struct thread *receiver =
        thread_of(self, ftr_nest_track(&self->nest, receive->task, receive->finish.thread));
    int64_t arrival =
        ftr_later(ftr_sources_time(self->sources, receive->task, receive->finish.exit) - 2, 0);
    self->flows++;
    write_flow(self, sender, "s", ftr_sources_time(self->sources, send->task, send->start.entry));

    struct ftr_emitter *emitter = begin_event(self, receiver, "X", "mpi", "received");
    entry_microseconds(emitter, "ts", arrival);
    entry_microseconds(emitter, "dur", 1);
    ftr_entry_map(emitter, "args");
    ftr_entry_int(emitter, "from", send->task->rank);
    ftr_entry_int(emitter, "tag", send->tag);
    ftr_entry_int(emitter, "bytes", send->data.bytes);
    end_with_args(emitter);
    write_flow(self, receiver, "f", arrival);
}

void ftr_export_chrome(const struct ftr_sources *sources, const struct ftr_observer *also,
                       FILE *out)
{
    struct chrome self = {
        .sources = sources,
        .replay = ftr_replay_new(sources->readers, sources->count),
        .file = out,
        .emitter = {.out = &self.out, .syntax = FTR_JSON},
    };
    ftr_catalog_init(&self.catalog, sources->count);
    ftr_nest_init(&self.nest, sources, &self.catalog,
                  (struct ftr_nest_sink){&self, NULL, write_slice, release_thread});
    ftr_text_put(&self.out, "{\"displayTimeUnit\": \"ns\", \"traceEvents\": [\n");
    for (size_t i = 0; i < sources->count; i++)
        name_process(&self, i);
    ftr_replay_observe(self.replay, also);
    ftr_replay_observe(self.replay, &(struct ftr_observer){
                                        .self = &self,
                                        .event = on_event,
                                        .layer_call = on_call,
                                        .returned = on_call,
                                        .message_settled = on_message,
                                    });
    ftr_replay_run(self.replay);
    ftr_nest_finish(&self.nest);
    ftr_text_put(&self.out, "]}\n");
    write_out(&self);
    ftr_text_free(&self.out);
    ftr_catalog_free(&self.catalog);
    ftr_replay_free(self.replay);
}
