/* The report: page.html, with its style, its script and the run's data put in its three gaps. */
#include "export/export.h"

#include "analyse/diagnose/failed_command.h"
#include "analyse/findings/many_paths.h"
#include "export/page/attributes.h"
#include "export/page/timeline.h"
#include "read/render/entry.h"

extern const char ftr_page_html[], ftr_page_style[], ftr_page_script[], ftr_page_layers[],
    ftr_page_start[];

enum {
    MOST_DATA = 18000000,    /* bytes; with the page around it, well under 20 MB */
    MOST_FINDINGS = 1 << 20, /* bytes */
    MOST_TABLE_ROWS = 2000,
    HEAT_SIDE = 125, /* cells; each is two pixels wide */
};

static void emit_findings(const struct ftr_findings *findings, struct ftr_emitter *emitter)
{
    size_t shown = 0, start = emitter->out->size;
    ftr_entry_list(emitter, "findings");
    while (shown < findings->count && emitter->out->size - start < MOST_FINDINGS)
        ftr_finding_emit(findings->list[shown++], emitter);
    ftr_emit_end(emitter);
    struct ftr_text notes = {0};
    if (shown < findings->count)
        ftr_text_printf(&notes, "`fitrace diagnose` has %zu more.\n", findings->count - shown);
    ftr_entry_lines(emitter, "notes", &notes);
    ftr_text_free(&notes);
}

static void emit_heat_labels(struct ftr_emitter *emitter, int64_t ranks, int64_t group)
{
    ftr_entry_list(emitter, "labels");
    for (long first = 0; first < ranks; first += group) {
        long last = ftr_clamp(first + group, 0, ranks) - 1;
        char *label = last > first ? ftr_format("%ld-%ld", first, last) : ftr_format("%ld", first);
        ftr_emit_string(emitter, label);
        free(label);
    }
    ftr_emit_end(emitter);
}

/* The traffic of the first world, with as many ranks to a cell as it takes to fit. */
static void emit_heat(const struct ftr_summary *summary, struct ftr_emitter *emitter)
{
    const struct ftr_sources *sources = summary->sources;
    int64_t ranks = sources->run->world_count ? sources->run->worlds[0].size : 0;
    int64_t group = ftr_later((ranks + HEAT_SIDE - 1) / HEAT_SIDE, 1);
    struct ftr_sums *cells = ftr_alloc((size_t)HEAT_SIDE * HEAT_SIDE, sizeof *cells);
    for (size_t i = 0; i < sources->count; i++) {
        const struct ftr_run_process *from = sources->processes[i];
        if (from->world != sources->processes[0]->world || from->rank < 0 || from->rank >= ranks)
            continue;
        for (const struct ftr_traffic *traffic = summary->ranks[i].traffic;
             traffic && traffic->to < ranks; traffic = traffic->hh.next) {
            struct ftr_sums *cell = &cells[from->rank / group * HEAT_SIDE + traffic->to / group];
            cell->count += traffic->messages;
            cell->bytes += traffic->bytes;
        }
    }
    ftr_entry_map(emitter, "heat");
    emit_heat_labels(emitter, ranks, group);
    ftr_entry_list(emitter, "cells");
    for (unsigned i = 0; i < HEAT_SIDE * HEAT_SIDE; i++) {
        if (!cells[i].count)
            continue;
        const uint64_t numbers[] = {i / HEAT_SIDE, i % HEAT_SIDE, cells[i].count, cells[i].bytes};
        ftr_emit_list(emitter, FTR_FLOW);
        for (size_t j = 0; j < FTR_COUNT(numbers); j++)
            ftr_emit_uint(emitter, numbers[j]);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
    free(cells);
}

/* Runs the replay, and diagnoses the run on the way. A diagnosis joins the worlds of a spawn, which
 * the summary keeps apart, so a run of several worlds is read twice. */
static struct ftr_findings run_and_diagnose(struct ftr_replay *replay,
                                            const struct ftr_sources *sources,
                                            const struct ftr_observer *also)
{
    ftr_replay_observe(replay, also);
    if (sources->run->world_count <= 1)
        return ftr_diagnose_replay(replay, &(struct ftr_observer){0});
    struct ftr_sources again;
    ftr_sources_open(&again, sources->run, 0);
    struct ftr_findings findings = ftr_diagnose(again.readers, again.count, also);
    ftr_sources_close(&again);
    ftr_replay_run(replay);
    return findings;
}

/* Returns true if the page needs layers.js. */
static bool collect(struct ftr_text *data, const struct ftr_sources *sources,
                    const struct ftr_observer *also)
{
    struct ftr_replay *replay = ftr_replay_new(sources->readers, sources->count);
    struct ftr_summary *summary = ftr_summary_new(sources, replay);
    struct ftr_timeline *timeline = ftr_timeline_new(summary, replay);
    struct ftr_attributes *attributes = ftr_attributes_new(sources, replay);
    struct ftr_findings findings = run_and_diagnose(replay, sources, also);
    ftr_findings_add_command(&findings, sources->run);
    ftr_findings_join_many_paths(&findings);
    ftr_summary_finish(summary);

    struct ftr_emitter emitter = {.out = data, .syntax = FTR_JSON};
    ftr_emit_map(&emitter, FTR_FLOW);
    emit_findings(&findings, &emitter);
    ftr_findings_free(&findings);
    ftr_emit_key(&emitter, "summary");
    ftr_summary_emit(summary, &emitter, MOST_TABLE_ROWS, false);
    emit_heat(summary, &emitter);
    ftr_emit_key(&emitter, "attributes");
    ftr_attributes_emit(attributes, &emitter);
    ftr_emit_key(&emitter, "timeline");
    ftr_emit_scalar(&emitter);
    ftr_timeline_write(timeline, data, data->size < MOST_DATA ? MOST_DATA - data->size : 0);
    ftr_emit_end(&emitter);

    bool has_layers = false;
    for (const struct ftr_run_function *each = summary->catalog.functions; each;
         each = each->hh.next)
        has_layers |= ftr_needs_layer_name(each);
    ftr_attributes_free(attributes);
    ftr_timeline_free(timeline);
    ftr_summary_free(summary);
    ftr_replay_free(replay);
    return has_layers;
}

/* Writes the page up to the gap, and returns what follows that. */
static const char *write_up_to(const char *html, const char *gap, FILE *out)
{
    const char *at = strstr(html, gap);
    (void)fwrite(html, 1, (size_t)(at - html), out);
    return at + strlen(gap);
}

/* With no `<` in it, nothing from the run can end the script element or open a comment. */
static void write_as_script(const char *json, FILE *out)
{
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        (void)fwrite(json, 1, (size_t)(bracket - json), out);
        (void)fputs("\\u003c", out);
    }
    (void)fputs(json, out);
}

void ftr_export_page(const struct ftr_sources *sources, const struct ftr_observer *also, FILE *out)
{
    struct ftr_text data = {0};
    bool has_layers = collect(&data, sources, also);
    const char *rest = write_up_to(ftr_page_html, "/*@style*/", out);
    (void)fputs(ftr_page_style, out);
    rest = write_up_to(rest, "/*@data*/", out);
    write_as_script(ftr_text_string(&data), out);
    rest = write_up_to(rest, "/*@script*/", out);
    (void)fprintf(out, "%s%s%s%s", ftr_page_script, has_layers ? ftr_page_layers : "",
                  ftr_page_start, rest);
    ftr_text_free(&data);
}
