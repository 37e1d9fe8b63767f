/* Folded stacks: "main;solve;MPI_Send 1200", with microseconds summed over all ranks. */
#include "analyse/replay/catalog.h"
#include "export/export.h"
#include "read/totals/totals.h"
#include <inttypes.h>

/* Frames go by their functions alone, so that a flame graph has one box for each. A row
 * of frames with no name stands as its binary, such as "[libpetsc.so]". */
struct stack {
    uint64_t time;
    UT_hash_handle hh;
    char frames[];
};

struct times {
    struct ftr_catalog catalog;
    int64_t *counts_from; /* by task: calls with a lower `order` are in its saved totals */
};

static void add_time(struct times *times, const struct ftr_task *task,
                     const struct ftr_function *function, uint32_t site, uint64_t time)
{
    ftr_catalog_find(&times->catalog, task, function, site)->path->sums.time += time;
}

static void add_saved(struct times *times, const struct ftr_task *task)
{
    struct ftr_totals totals = ftr_totals_load(task->reader);
    times->counts_from[task->index] = totals.until;
    for (uint32_t site = 1; site < totals.site_capacity; site++)
        if (totals.sites[site].outer_time)
            add_time(times, task, ftr_reader_site_function(task->reader, site), site,
                     totals.sites[site].outer_time);
    ftr_totals_free(&totals);
}

/* The time of a nested call is part of that of the call around it. */
static void on_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct times *times = self;
    if (!call->in && call->order >= times->counts_from[task->index])
        add_time(times, task, call->function, call->site, (uint64_t)ftr_sane_time(call->dur));
}

static void add_name(struct ftr_text *line, const char *name)
{
    ftr_text_put(line, line->size ? ";" : "");
    size_t start = line->size;
    ftr_text_printable(line, *name ? name : "?", *name ? strlen(name) : 1);
    for (size_t i = start; i < line->size; i++)
        if (line->data[i] == ';')
            line->data[i] = ':';
}

static void add_frames(struct ftr_text *line, const struct ftr_run_path *path)
{
    struct ftr_frames frames = ftr_run_path_frames(path);
    struct ftr_text name = {0};
    if (frames.cut)
        add_name(line, "...");
    for (size_t i = frames.count; i--; name.size = 0) {
        const struct ftr_module *module = frames.all[i].location->module;
        if (frames.all[i].function)
            ftr_function_shorten(&name, frames.all[i].function);
        else if (i && !frames.all[i - 1].function && frames.all[i - 1].location->module == module)
            continue;
        else
            ftr_text_printf(&name, "[%s]", module ? basename(module->path) : "unknown");
        add_name(line, ftr_text_string(&name));
    }
    add_name(line, path->site->function->name);
    ftr_text_free(&name);
    ftr_frames_free(&frames);
}

static int by_frames(struct stack *one, struct stack *other)
{
    return strcmp(one->frames, other->frames);
}

static void write_stacks(const struct ftr_run_path *path, FILE *out)
{
    struct stack *stacks = NULL, *stack;
    struct ftr_text line = {0};
    for (; path; path = path->hh.next, line.size = 0) {
        add_frames(&line, path);
        HASH_FIND(hh, stacks, line.data, line.size, stack);
        if (!stack) {
            stack = ftr_alloc(1, sizeof *stack + line.size + 1);
            memcpy(stack->frames, line.data, line.size);
            HASH_ADD_KEYPTR(hh, stacks, stack->frames, line.size, stack);
        }
        stack->time += path->sums.time;
    }
    HASH_SORT(stacks, by_frames);
    for (stack = stacks; stack; stack = stack->hh.next)
        (void)fprintf(out, "%s %" PRIu64 "\n", stack->frames, (stack->time + 500) / 1000);
    FTR_TABLE_FREE(stacks, free);
    ftr_text_free(&line);
}

void ftr_export_folded(const struct ftr_sources *sources, const struct ftr_observer *also,
                       FILE *out)
{
    struct times times = {.counts_from = ftr_alloc(sources->count, sizeof(int64_t))};
    ftr_catalog_init(&times.catalog, sources->count);
    struct ftr_replay *replay = ftr_replay_new(sources->readers, sources->count);
    for (size_t i = 0; i < sources->count; i++)
        add_saved(&times, ftr_replay_task(replay, i));
    ftr_replay_observe(
        replay, &(struct ftr_observer){.self = &times, .returned = on_call, .layer_call = on_call});
    ftr_replay_observe(replay, also);
    ftr_replay_run(replay);
    write_stacks(times.catalog.paths, out);
    ftr_replay_free(replay);
    ftr_catalog_free(&times.catalog);
    free(times.counts_from);
}
