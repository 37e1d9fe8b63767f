/* fitrace list: the runs in a folder. */
#include "cli/commands/commands.h"
#include "cli/commands/runs/describe.h"
#include "read/render/entry.h"
#include <stdlib.h>

enum {
    SHOWN_COMMAND = 60
};

static void emit_runs(const struct ftr_survey *survey, struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_entry_list(emitter, "runs");
    for (size_t i = 0; i < survey->count; i++) {
        const struct ftr_surveyed_run *run = &survey->runs[i];
        char *command = ftr_run_command_line(run);
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_string(emitter, "name", run->name);
        ftr_entry_string(emitter, "started", ftr_figure_utc_time(run->start_ns).text);
        ftr_entry_string(emitter, "command", command);
        ftr_entry_count(emitter, "ranks", run->ranks);
        ftr_entry_count(emitter, "bytes", run->files.bytes);
        ftr_entry_string(emitter, "ending", ftr_run_ending(run));
        ftr_emit_end(emitter);
        free(command);
    }
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
}

/* It is cut between two characters. */
static void shorten(char *command)
{
    if (strlen(command) <= SHOWN_COMMAND)
        return;
    size_t size = SHOWN_COMMAND - strlen("...");
    while (size && (command[size] & 0xc0) == 0x80)
        size--;
    memcpy(command + size, "...", sizeof "...");
}

static void add_table(const struct ftr_survey *survey, struct ftr_text *out)
{
    struct ftr_columns table = {.sides = "llrrll"};
    uint64_t bytes = 0;
    FTR_ROW(&table, "Run", "Started", "Ranks", "Size", "Ending", "Command");
    for (size_t i = 0; i < survey->count; i++) {
        const struct ftr_surveyed_run *run = &survey->runs[i];
        char *command = ftr_run_command_line(run);
        if (command)
            shorten(command);
        FTR_ROW(&table, run->name, ftr_figure_local_time(run->start_ns).text,
                ftr_figure_count(run->ranks).text, ftr_figure_bytes(run->files.bytes).text,
                ftr_run_ending(run), command ? command : "");
        bytes += run->files.bytes;
        free(command);
    }
    ftr_text_printf(out, "%s run%s in ",
                    survey->count ? ftr_figure_count(survey->count).text : "No",
                    survey->count == 1 ? "" : "s");
    ftr_text_printable(out, survey->folder, strlen(survey->folder));
    if (survey->count)
        ftr_text_printf(out, ", %s", ftr_figure_bytes(bytes).text);
    ftr_text_put(out, "\n");
    ftr_columns_finish(&table, out);
}

static int list_runs(const struct ftr_arguments *arguments)
{
    struct ftr_text out = {0};
    struct ftr_emitter emitter = {.out = &out};
    bool is_text = !ftr_argument_syntax(arguments, &emitter.syntax);
    struct ftr_survey survey = ftr_survey_runs(arguments->operands[0]);
    if (is_text)
        add_table(&survey, &out);
    else
        emit_runs(&survey, &emitter);
    ftr_print(&out);
    ftr_text_free(&out);
    ftr_survey_free(&survey);
    return FTR_EXIT_FINE;
}

const struct ftr_command ftr_list_command = {
    .name = "list",
    .summary = "List runs, with their dates, sizes and endings",
    .operands = "[DIR]",
    .max_operands = 1,
    .details = "DIR is the folder that holds runs: by default FITRACE_DIR, or fitrace.data.\n"
               "The newest run comes last.\n",
    .options = FTR_OPTIONS(FTR_FORMAT_OPTION),
    .examples = "fitrace list\n"
                "fitrace list --format json | jq '.runs[] | select(.ending == \"crashed\").name'\n",
    .run = list_runs,
};
