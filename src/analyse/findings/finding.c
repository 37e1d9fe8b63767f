#include "analyse/findings/finding.h"

#include "analyse/findings/phrases.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

void ftr_finding_blame(struct ftr_finding *finding, const struct ftr_task *task)
{
    if (!finding->rank_count)
        finding->world = task->world;
    if (task->world != finding->world)
        return;
    if (finding->rank_count == finding->rank_capacity) {
        finding->rank_count = ftr_ranks_sort(finding->ranks, finding->rank_count);
        FTR_RESERVE(finding->ranks, finding->rank_capacity, 2 * finding->rank_count + 8);
    }
    finding->ranks[finding->rank_count++] = task->rank;
}

static void add_site(struct ftr_finding *finding, const char *site)
{
    size_t index = 0;
    while (index < finding->site_count && strcmp(finding->sites[index], site) != 0)
        index++;
    if (index == finding->site_count && index < FTR_MAX_SITES) {
        FTR_RESERVE(finding->sites, finding->site_capacity, index + 1);
        finding->sites[finding->site_count++] = ftr_strdup(site);
    }
}

const char *ftr_finding_site_text(struct ftr_finding *finding, const char *site)
{
    if (!site)
        return "an unknown line";
    add_site(finding, site);
    return ftr_phrase_text(site);
}

static void add_frame(struct ftr_finding *finding, struct ftr_source_frame frame)
{
    struct ftr_text position = {0};
    ftr_source_frame_position(&position, frame);
    add_site(finding, ftr_text_string(&position));
    ftr_text_free(&position);
}

/* A fault in a loop comes here for each repeat, and then only its rank can be new. */
static void add_call(struct ftr_finding *finding, const struct ftr_task *task, uint64_t site)
{
    const struct ftr_place *place = ftr_place_of(task, site);
    size_t callers = ftr_places_callers(task->places, task->index, site);
    if (place->at && !ftr_stacks_hold(&finding->stacks, task, place)) {
        if (place->own.count && place->own.all->line)
            add_frame(finding, place->own.all[0]);
        add_site(finding, place->at);
    }
    ftr_stacks_add(&finding->stacks, task, place, callers);
}

void ftr_finding_place(struct ftr_finding *finding, const struct ftr_task *task,
                       const struct ftr_place *place, size_t callers)
{
    if (place->own.count)
        add_frame(finding, place->own.all[0]);
    ftr_stacks_add(&finding->stacks, task, place, callers);
}

bool ftr_finding_has_site(const struct ftr_finding *finding, const struct ftr_task *task,
                          uint64_t site)
{
    return ftr_stacks_hold(&finding->stacks, task, ftr_place_of(task, site));
}

const char *ftr_finding_site(struct ftr_finding *finding, const struct ftr_task *task,
                             uint64_t site)
{
    add_call(finding, task, site);
    return ftr_phrase_site(task, site);
}

const char *ftr_finding_call(struct ftr_finding *finding, const struct ftr_task *task,
                             uint64_t site)
{
    const struct ftr_function *function = ftr_reader_site_function(task->reader, site);
    if (!function)
        return NULL;
    add_call(finding, task, site);
    return ftr_phrase("%s%s", ftr_phrase_text(function->name), ftr_phrase_where(task, site));
}

void ftr_finding_op_sites(struct ftr_finding *finding, const struct ftr_op *op)
{
    add_call(finding, op->task, op->start.site);
    add_call(finding, op->task, op->made_at);
}

void ftr_finding_op(struct ftr_finding *finding, const struct ftr_op *op)
{
    ftr_finding_blame(finding, op->task);
    ftr_finding_op_sites(finding, op);
}

static void add(struct ftr_finding *finding, const char *format, va_list arguments)
{
    char *text = ftr_vformat(format, arguments);
    ftr_text_put(&finding->message, text);
    free(text);
}

void ftr_finding_line(struct ftr_finding *finding, const char *format, ...)
{
    if (finding->message.size)
        ftr_text_put(&finding->message, "\n");
    va_list arguments;
    va_start(arguments, format);
    add(finding, format, arguments);
    va_end(arguments);
}

void ftr_finding_add(struct ftr_finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(finding, format, arguments);
    va_end(arguments);
}

void ftr_finding_time(struct ftr_finding *finding, const struct ftr_task *task, int64_t t)
{
    int64_t wall_ns = ftr_task_time(task, t);
    if (!finding->wall_ns || wall_ns < finding->wall_ns)
        finding->wall_ns = wall_ns;
}

void ftr_finding_complete(struct ftr_finding *finding)
{
    finding->rank_count = ftr_ranks_sort(finding->ranks, finding->rank_count);
    if (!finding->shows_backtrace)
        ftr_stacks_tell(&finding->message, &finding->stacks);
    if (finding->tell_count && finding->count > 1)
        ftr_finding_line(finding, "this happened %" PRIu64 " times in all, on %s", finding->count,
                         ftr_phrase_ranks(finding->ranks, finding->rank_count));
    if (finding->world && !strstr(ftr_text_string(&finding->message), " of world "))
        ftr_finding_line(finding, "these ranks are of world %d", finding->world);
    ftr_text_string(&finding->message);
}

const char *ftr_severity_name(enum ftr_severity severity)
{
    static const char *const names[] = {"error", "warning", "note"};
    return names[severity];
}

void ftr_finding_emit(const struct ftr_finding *finding, struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_emit_key(emitter, "kind");
    ftr_emit_name(emitter, finding->kind);
    ftr_emit_key(emitter, "severity");
    ftr_emit_name(emitter, ftr_severity_name(finding->severity));
    if (finding->world) {
        ftr_emit_key(emitter, "world");
        ftr_emit_int(emitter, finding->world);
    }
    ftr_emit_key(emitter, "ranks");
    ftr_emit_list(emitter, FTR_FLOW);
    for (size_t index = 0; index < finding->rank_count; index++)
        ftr_emit_int(emitter, finding->ranks[index]);
    ftr_emit_end(emitter);
    ftr_emit_key(emitter, "sites");
    ftr_emit_list(emitter, FTR_FLOW);
    for (size_t index = 0; index < finding->site_count; index++)
        ftr_emit_string(emitter, finding->sites[index]);
    ftr_emit_end(emitter);
    ftr_emit_key(emitter, "message");
    ftr_emit_text(emitter, finding->message.data, finding->message.size);
    ftr_emit_key(emitter, "stacks");
    ftr_stacks_emit(&finding->stacks, emitter);
    ftr_emit_end(emitter);
}

void ftr_finding_free(struct ftr_finding *finding)
{
    for (size_t index = 0; index < finding->site_count; index++)
        free(finding->sites[index]);
    free(finding->sites);
    ftr_stacks_free(&finding->stacks);
    free(finding->ranks);
    ftr_text_free(&finding->message);
    free(finding);
}

struct ftr_finding *ftr_findings_add(struct ftr_findings *findings, const char *kind,
                                     enum ftr_severity severity, enum ftr_precedence precedence)
{
    struct ftr_finding *finding = ftr_alloc(1, sizeof(*finding));
    *finding = (struct ftr_finding){
        .kind = kind, .severity = severity, .precedence = precedence, .serial = findings->count};
    FTR_RESERVE(findings->list, findings->capacity, findings->count + 1);
    return findings->list[findings->count++] = finding;
}

void ftr_findings_free(struct ftr_findings *findings)
{
    for (size_t index = 0; index < findings->count; index++)
        ftr_finding_free(findings->list[index]);
    free(findings->list);
    *findings = (struct ftr_findings){0};
}
