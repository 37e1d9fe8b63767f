/* fitrace diff: what differs between two runs. */
#include "analyse/diff/diff.h"
#include "cli/commands/commands.h"
#include "cli/input.h"
#include "read/render/entry.h"

enum {
    SHOWN_OF_A_KIND = 12,
    SHOWN_TIME_CHANGES = 5,
    LONGEST_ON_ONE_LINE = 60,
};

static void entry_ranks(struct ftr_emitter *emitter, const struct ftr_ranks *ranks, int world)
{
    ftr_emit_key(emitter, "ranks");
    ftr_emit_list(emitter, FTR_FLOW);
    for (size_t i = 0; i < ranks->count; i++)
        for (int64_t rank = ranks->ranges[i].first; rank <= ranks->ranges[i].last; rank++)
            ftr_emit_int(emitter, rank);
    ftr_emit_end(emitter);
    if (world)
        ftr_entry_int(emitter, "world", world);
}

static void emit_time_change(const struct ftr_time_change *change, struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_entry_string(emitter, "path", change->path);
    ftr_entry_string(emitter, "spent", change->spent == FTR_IN_CALL ? "in" : "before");
    entry_ranks(emitter, &change->ranks, change->world);
    for (int i = 0; i < 2; i++) {
        ftr_emit_key(emitter, i ? "b_seconds" : "a_seconds");
        ftr_emit_real(emitter, (double)change->times[i] / 1e9);
        ftr_entry_count(emitter, i ? "b_count" : "a_count", change->counts[i]);
    }
    ftr_emit_end(emitter);
}

static void emit_difference(const struct ftr_difference *difference, struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_entry_string(emitter, "kind", ftr_difference_kind_name(difference->kind));
    ftr_entry_string(emitter, "name", difference->name);
    entry_ranks(emitter, &difference->ranks, difference->world);
    ftr_entry_string(emitter, "a", difference->values[0]);
    ftr_entry_string(emitter, "b", difference->values[1]);
    if (difference->kind == FTR_DIFFER_CALL) {
        ftr_entry_string(emitter, "a_at", difference->sites[0]);
        ftr_entry_string(emitter, "b_at", difference->sites[1]);
        ftr_entry_count(emitter, "like_calls", difference->like_calls);
    }
    ftr_emit_end(emitter);
}

static void emit_diff(const struct ftr_diff *diff, struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_entry_list(emitter, "differences");
    for (const struct ftr_difference *each = diff->differences; each; each = each->hh.next)
        emit_difference(each, emitter);
    ftr_emit_end(emitter);
    ftr_entry_list(emitter, "times");
    for (const struct ftr_time_change *each = diff->time_changes; each; each = each->hh.next)
        emit_time_change(each, emitter);
    ftr_emit_end(emitter);
    ftr_entry_lines(emitter, "notes", &diff->notes);
    ftr_emit_end(emitter);
}

static void add_ranks(struct ftr_text *out, const struct ftr_difference *difference)
{
    if (!difference->ranks.count)
        return;
    ftr_text_put(out, " on ");
    if (difference->world)
        ftr_text_printf(out, "world %d ", difference->world);
    ftr_text_put(out, ftr_ranks_size(&difference->ranks) > 1 ? "ranks " : "rank ");
    ftr_ranks_print(out, &difference->ranks, 8);
}

static void add_call_heading(struct ftr_text *out, const struct ftr_difference *difference)
{
    if (!difference->sites[0] && !difference->sites[1]) {
        ftr_text_put(out, ":");
        return;
    }
    if (ftr_ranks_size(&difference->ranks) > 1)
        ftr_text_printf(out, ": rank %d departs", difference->ranks.ranges[0].first);
    else
        ftr_text_put(out, ": it departs");
    ftr_text_printf(out, " after %zu like call%s", (size_t)difference->like_calls,
                    difference->like_calls == 1 ? "" : "s");
    if (!ftr_has_word("function unfinished", difference->name))
        ftr_text_printf(out, ", in %s", difference->name);
}

static void add_difference(struct ftr_text *out, const struct ftr_difference *difference)
{
    const char *kind = ftr_difference_kind_name(difference->kind), *plain = ftr_colour(FTR_PLAIN);
    const char *colours[] = {ftr_colour(FTR_RED), ftr_colour(FTR_GREEN)}, *values[2];
    bool is_call = difference->kind == FTR_DIFFER_CALL;
    for (int i = 0; i < 2; i++)
        values[i] = difference->values[i] ? difference->values[i]
                    : is_call             ? "(no further call)"
                                          : "(none)";
    ftr_text_printf(out, "%s%s%s", ftr_colour(FTR_BOLD), kind, plain);
    if (!is_call && strcmp(difference->name, kind) != 0)
        ftr_text_printf(out, " %s", difference->name);
    add_ranks(out, difference);
    if (!is_call && strlen(values[0]) + strlen(values[1]) <= LONGEST_ON_ONE_LINE) {
        ftr_text_printf(out, ": %s%s%s -> %s%s%s\n", colours[0], values[0], plain, colours[1],
                        values[1], plain);
        return;
    }
    if (is_call)
        add_call_heading(out, difference);
    for (int i = 0; i < 2; i++)
        ftr_text_printf(out, "\n  %s%c:%s %s%s%s", colours[i], 'A' + i, plain,
                        difference->sites[i] ? difference->sites[i] : "",
                        difference->sites[i] ? ": " : "", values[i]);
    ftr_text_put(out, "\n");
}

static void add_text(struct ftr_text *out, const struct ftr_diff *diff, size_t most)
{
    size_t of_this_kind = 0;
    for (const struct ftr_difference *each = diff->differences, *next; each; each = next) {
        next = each->hh.next;
        if (of_this_kind++ < most)
            add_difference(out, each);
        if (next && next->kind == each->kind)
            continue;
        if (of_this_kind > most)
            ftr_text_printf(out, "... and %zu more; --all shows every %s\n", of_this_kind - most,
                            ftr_difference_kind_name(each->kind));
        of_this_kind = 0;
    }
    if (!diff->differences)
        ftr_text_printf(out, "No differences%s.\n",
                        diff->time_changed || diff->binaries_changed
                            ? " in the set-up, the calls or the endings"
                            : "");
    ftr_text_add(out, diff->notes.data, diff->notes.size);
}

static int compare_runs(const struct ftr_arguments *arguments)
{
    struct ftr_text out = {0};
    struct ftr_emitter emitter = {.out = &out};
    bool is_text = !ftr_argument_syntax(arguments, &emitter.syntax);
    struct ftr_run *one = ftr_input_run_beside(arguments->operands[0], arguments->operands[1]);
    struct ftr_run *other = ftr_input_run_beside(arguments->operands[1], arguments->operands[0]);
    if (!strcmp(one->path, other->path))
        ftr_warn("A and B are the same run, %s", one->name);
    ftr_progress_begin("Comparing", one->process_count, "processes");
    bool all = ftr_argument(arguments, "all");
    struct ftr_diff diff =
        ftr_diff_runs(one, other, all ? SIZE_MAX : SHOWN_TIME_CHANGES, ftr_progress_add);
    ftr_progress_end();

    if (is_text) {
        add_text(&out, &diff, all ? SIZE_MAX : SHOWN_OF_A_KIND);
        ftr_input_cite(one, "A is", &out);
        ftr_input_cite(other, "B is", &out);
    } else {
        emit_diff(&diff, &emitter);
    }
    ftr_print(&out);
    int status = diff.differences ? FTR_EXIT_FOUND : FTR_EXIT_FINE;
    ftr_text_free(&out);
    ftr_diff_free(&diff);
    ftr_run_close(one);
    ftr_run_close(other);
    return status;
}

const struct ftr_command ftr_diff_command = {
    .name = "diff",
    .summary = "Say what differs between two runs",
    .operands = "RUN_A RUN_B",
    .min_operands = 2,
    .max_operands = 2,
    .details = "It gives transports, provider, libraries, settings and attributes as A -> B,\n"
               "then the first call at which each rank departs. The exit status is 1 if any of\n"
               "these differ. Notes then say which binaries changed, and on which ranks and call\n"
               "paths the time did. They leave the exit status alone.\n",
    .options =
        FTR_OPTIONS(FTR_SWITCH("all", 'a', "Do not cut long lists short"), FTR_FORMAT_OPTION),
    .examples = "fitrace diff fitrace.data/works fitrace.data/fails\n"
                "fitrace diff works latest --format json\n",
    .run = compare_runs,
};
