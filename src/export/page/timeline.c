#include "export/page/timeline.h"

#include "base/hash.h"
#include "export/page/lane.h"
#include "read/render/entry.h"
#include "read/render/render.h"

enum {
    MOST_BARS = 200000,
    LEAST_BARS = 8, /* in a lane */
    MOST_ROWS = 16000,
    MOST_THREADS = 32, /* rows of one process; later threads share the last */
    MOST_ARROWS = 40000,
    MOST_NAMES = 4000, /* of sites, and of functions */
    LONGEST_TEXT = 400,
    KEPT_FAILURES = 4, /* of a row */
    ALL_ARGS = 2 << 20,
};

struct row {
    struct ftr_lane lanes[2]; /* outermost calls, and the nested ones */
    size_t number, failures;
};

struct process_rows {
    struct row *rows;
    size_t count, args_size;
};

struct arrow {
    struct arrow_end {
        size_t task, row;
        int64_t time;
    } from, to;
    uint64_t hash;
};

struct ftr_timeline {
    struct ftr_summary *summary;
    struct process_rows *processes;
    size_t process_step, most_threads, lane_count, trouble_args_size;
    struct arrow *arrows;
    size_t arrow_count, arrow_capacity;
    uint64_t messages, sample_mask; /* an arrow is kept if its hash has none of these bits */
};

static size_t row_index(const struct ftr_timeline *self, int thread)
{
    return (size_t)ftr_clamp(thread, 0, (int64_t)self->most_threads - 1);
}

static struct row *row_of(struct ftr_timeline *self, const struct ftr_task *task, int thread)
{
    struct process_rows *process = &self->processes[task->index];
    size_t index = row_index(self, thread);
    while (process->count <= index) {
        process->rows = ftr_resize(process->rows, index + 1, sizeof *process->rows);
        process->rows[process->count++] = (struct row){0};
    }
    return &process->rows[index];
}

static char *args_within(const struct ftr_item *call, size_t *used, size_t room)
{
    if (*used >= room)
        return NULL;
    struct ftr_text args = {0};
    ftr_render_args(&(struct ftr_emitter){.out = &args, .syntax = FTR_YAML}, call);
    char *kept = ftr_format("%.*s%s", LONGEST_TEXT, ftr_text_string(&args),
                            args.size > LONGEST_TEXT ? "..." : "");
    *used += strlen(kept);
    ftr_text_free(&args);
    return kept;
}

static void on_call(void *context, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_timeline *self = context;
    if (task->index % self->process_step)
        return;
    const struct ftr_sources *sources = self->summary->sources;
    const struct ftr_local_site *local =
        ftr_catalog_find(&self->summary->catalog, task, call->function, call->site);
    struct row *row = row_of(self, task, call->thread);
    struct ftr_lane *lane = &row->lanes[call->in != 0];
    self->lane_count += !lane->count;
    size_t share = MOST_BARS / self->lane_count + LEAST_BARS;
    if (lane->count >= 2 * share + 4 * (size_t)KEPT_FAILURES)
        ftr_lane_coarsen(lane, share);

    FTR_RESERVE(lane->bars, lane->capacity, lane->count + 1);
    struct ftr_bar *bar = &lane->bars[lane->count++];
    *bar = (struct ftr_bar){
        .site = local->site,
        .begin = ftr_sources_time(sources, task, call->t),
        .end = ftr_sources_time(sources, task, ftr_sane_time(call->t) + ftr_sane_time(call->span)),
        .busy = ftr_sane_time(call->dur),
        .longest = ftr_sane_time(call->dur),
        .calls = call->repeat,
        .bytes = ftr_call_bytes(local, call),
        .state = call->unfinished        ? FTR_BAR_UNFINISHED
                 : ftr_call_failed(call) ? FTR_BAR_FAILED
                                         : FTR_BAR_CALL,
    };
    bar->kept = !call->in && (call->unfinished || (bar->state && row->failures++ < KEPT_FAILURES));
    if (bar->kept)
        bar->args = args_within(call, &self->trouble_args_size, ALL_ARGS / 2);
    else if (!lane->grain)
        bar->args =
            args_within(call, &self->processes[task->index].args_size, ALL_ARGS / sources->count);
}

static void thin_arrows(struct ftr_timeline *self)
{
    self->sample_mask = self->sample_mask << 1 | 1;
    size_t kept = 0;
    for (size_t i = 0; i < self->arrow_count; i++)
        if (!(self->arrows[i].hash & self->sample_mask))
            self->arrows[kept++] = self->arrows[i];
    self->arrow_count = kept;
}

static void on_message(void *context, struct ftr_op *send, struct ftr_op *receive)
{
    struct ftr_timeline *self = context;
    if (!send || !receive || !send->start.function || !receive->finish.function || !receive->done)
        return;
    const struct ftr_task *from = send->task, *to = receive->task;
    uint64_t hash = ftr_mix(self->messages++, 0);
    if ((hash & self->sample_mask) || from->index % self->process_step ||
        to->index % self->process_step)
        return;
    const struct ftr_sources *sources = self->summary->sources;
    row_of(self, from, send->start.thread);
    row_of(self, to, receive->finish.thread);
    FTR_RESERVE(self->arrows, self->arrow_capacity, self->arrow_count + 1);
    self->arrows[self->arrow_count++] = (struct arrow){
        {from->index, row_index(self, send->start.thread),
         ftr_sources_time(sources, from, send->start.entry)},
        {to->index, row_index(self, receive->finish.thread),
         ftr_sources_time(sources, to, receive->finish.exit)},
        hash,
    };
    if (self->arrow_count > MOST_ARROWS)
        thin_arrows(self);
}

struct ftr_timeline *ftr_timeline_new(struct ftr_summary *summary, struct ftr_replay *replay)
{
    size_t count = summary->sources->count;
    struct ftr_timeline *self = ftr_alloc(1, sizeof *self);
    *self = (struct ftr_timeline){
        .summary = summary,
        .processes = ftr_alloc(count, sizeof *self->processes),
        .process_step = count / MOST_ROWS + 1,
        .most_threads = (size_t)ftr_clamp((int64_t)(MOST_ROWS / count), 1, MOST_THREADS),
    };
    struct ftr_observer observer = {
        .self = self, .layer_call = on_call, .returned = on_call, .message_settled = on_message};
    ftr_replay_observe(replay, &observer);
    return self;
}

void ftr_timeline_free(struct ftr_timeline *timeline)
{
    for (size_t i = 0; i < timeline->summary->sources->count; i++) {
        struct process_rows *process = &timeline->processes[i];
        for (size_t j = 0; j < process->count; j++) {
            ftr_lane_free(&process->rows[j].lanes[0]);
            ftr_lane_free(&process->rows[j].lanes[1]);
        }
        free(process->rows);
    }
    free(timeline->processes);
    free(timeline->arrows);
    free(timeline);
}

static void emit_cut(struct ftr_emitter *emitter, const char *string)
{
    ftr_emit_text(emitter, string, strnlen(string, LONGEST_TEXT));
}

static void emit_number_key(struct ftr_emitter *emitter, size_t number)
{
    char *key = ftr_format("%zu", number);
    ftr_emit_key(emitter, key);
    free(key);
}

/* Both are maps by number, since a finished catalog is sorted by time. */
static void emit_names(const struct ftr_catalog *catalog, struct ftr_emitter *emitter)
{
    static const char *const kinds[] = {"other", "send", "receive", "wait", "collective", "layer"};
    ftr_entry_map(emitter, "functions");
    size_t left = MOST_NAMES;
    for (const struct ftr_run_function *function = catalog->functions; function && left--;
         function = function->hh.next) {
        emit_number_key(emitter, function->number);
        ftr_emit_list(emitter, FTR_FLOW);
        emit_cut(emitter, function->name);
        ftr_emit_string(emitter, function->is_fabric ? "fabric" : kinds[function->kind]);
        if (ftr_needs_layer_name(function))
            emit_cut(emitter, function->layer);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
    ftr_entry_map(emitter, "sites");
    left = MOST_NAMES;
    for (const struct ftr_run_site *site = catalog->sites; site && left--; site = site->hh.next) {
        emit_number_key(emitter, site->number);
        emit_cut(emitter, site->name);
    }
    ftr_emit_end(emitter);
}

static void emit_lane(const struct ftr_lane *lane, struct ftr_emitter *emitter)
{
    static const char *const states[] = {"", "merged", "failed", "unfinished"};
    ftr_emit_list(emitter, FTR_FLOW);
    for (const struct ftr_bar *bar = lane->bars; bar < lane->bars + lane->count; bar++) {
        ftr_emit_list(emitter, FTR_FLOW);
        ftr_emit_int(emitter, bar->begin);
        ftr_emit_int(emitter, bar->end - bar->begin);
        ftr_emit_uint(emitter, bar->site->function->number);
        ftr_emit_uint(emitter, bar->site->number);
        ftr_emit_uint(emitter, bar->calls);
        ftr_emit_int(emitter, bar->busy);
        ftr_emit_uint(emitter, bar->bytes);
        if (bar->state || bar->args)
            ftr_emit_string(emitter, states[bar->state]);
        if (bar->args)
            ftr_emit_string(emitter, bar->args);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

/* Returns whether any bar is a merged one. */
static bool emit_rows(struct ftr_timeline *self, struct ftr_emitter *emitter, size_t lane_bars)
{
    const struct ftr_sources *sources = self->summary->sources;
    size_t number = 0;
    bool merged = false;
    ftr_entry_list(emitter, "rows");
    for (size_t i = 0; i < sources->count; i++) {
        for (size_t thread = 0; thread < self->processes[i].count; thread++) {
            struct row *row = &self->processes[i].rows[thread];
            row->number = number;
            if (!row->lanes[0].count && !row->lanes[1].count)
                continue;
            number++;
            char *process = ftr_process_label(sources->processes[i]);
            char *label =
                thread ? ftr_format("%s thread %zu", process, thread) : ftr_strdup(process);
            ftr_emit_map(emitter, FTR_FLOW);
            ftr_entry_string(emitter, "label", label);
            ftr_entry_list(emitter, "lanes");
            for (size_t depth = 0; depth < FTR_COUNT(row->lanes); depth++) {
                ftr_lane_coarsen(&row->lanes[depth], lane_bars);
                emit_lane(&row->lanes[depth], emitter);
                merged |= row->lanes[depth].grain != 0;
            }
            ftr_emit_end(emitter);
            ftr_emit_end(emitter);
            free(process);
            free(label);
        }
    }
    ftr_emit_end(emitter);
    return merged;
}

static void emit_arrows(const struct ftr_timeline *self, struct ftr_emitter *emitter)
{
    ftr_entry_list(emitter, "arrows");
    for (size_t i = 0; i < self->arrow_count; i++) {
        const struct arrow_end ends[] = {self->arrows[i].from, self->arrows[i].to};
        ftr_emit_list(emitter, FTR_FLOW);
        for (size_t j = 0; j < FTR_COUNT(ends); j++) {
            ftr_emit_uint(emitter, self->processes[ends[j].task].rows[ends[j].row].number);
            ftr_emit_int(emitter, ends[j].time);
        }
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

static void emit_timeline(struct ftr_timeline *self, struct ftr_emitter *emitter, size_t lane_bars)
{
    struct ftr_text notes = {0};
    ftr_emit_map(emitter, FTR_FLOW);
    ftr_entry_int(emitter, "duration", self->summary->duration);
    emit_names(&self->summary->catalog, emitter);
    if (emit_rows(self, emitter, lane_bars))
        ftr_text_put(&notes, "Short calls are merged; `fitrace export` keeps every one.\n");
    emit_arrows(self, emitter);
    if (self->sample_mask)
        ftr_text_printf(&notes, "One message in %zu has an arrow.\n",
                        (size_t)self->sample_mask + 1);
    if (self->process_step > 1)
        ftr_text_printf(&notes, "One rank in %zu is shown.\n", self->process_step);
    ftr_entry_lines(emitter, "notes", &notes);
    ftr_emit_end(emitter);
    ftr_text_free(&notes);
}

void ftr_timeline_write(struct ftr_timeline *timeline, struct ftr_text *out, size_t room)
{
    size_t start = out->size;
    size_t lane_bars = MOST_BARS / (timeline->lane_count ? timeline->lane_count : 1) + LEAST_BARS;
    do {
        out->size = start;
        emit_timeline(timeline, &(struct ftr_emitter){.out = out, .syntax = FTR_JSON}, lane_bars);
        lane_bars = lane_bars * 2 / 3;
    } while (out->size - start > room && lane_bars);
}
