/* fitrace summary: where the time and the bytes went. */
#include "analyse/summary/totals.h"
#include "cli/commands/commands.h"
#include "cli/commands/summary_text.h"
#include "cli/input.h"

enum {
    ROWS_ON_ONE_SCREEN = 4
};

static int summarise(const struct ftr_arguments *arguments)
{
    struct ftr_text out = {0};
    struct ftr_emitter emitter = {.out = &out, .drain = ftr_print};
    bool is_text = !ftr_argument_syntax(arguments, &emitter.syntax);
    bool cut = is_text && !ftr_argument(arguments, "all");
    size_t rows = ftr_argument_count(arguments, "top", cut ? ROWS_ON_ONE_SCREEN : SIZE_MAX);
    struct ftr_run *run = ftr_input_run(arguments->operands[0]);
    bool is_quick = ftr_argument(arguments, "quick");
    if (!is_quick)
        ftr_input_align_clocks(run);
    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    struct ftr_replay *replay = ftr_replay_new(sources.readers, sources.count);
    struct ftr_summary *summary = ftr_summary_new(&sources, replay);
    ftr_replay_observe(replay, &ftr_progress_observer);
    ftr_progress_begin("Reading", 0, "calls");
    if (is_quick) {
        ftr_summary_add_up(summary, &ftr_progress_observer);
        ftr_replay_stop(replay);
    }
    ftr_replay_run(replay);
    ftr_progress_end();
    ftr_summary_finish(summary);

    if (is_text) {
        ftr_summary_text(&out, summary, rows);
        ftr_input_cite(run, "Read", &out);
    } else {
        ftr_summary_emit(summary, &emitter, rows, true);
    }
    ftr_print(&out);
    ftr_text_free(&out);
    ftr_summary_free(summary);
    ftr_replay_free(replay);
    ftr_sources_close(&sources);
    ftr_run_close(run);
    return FTR_EXIT_FINE;
}

const struct ftr_command ftr_summary_command = {
    .name = "summary",
    .summary = "Show time, bytes and efficiency by call, site, path, rank and peer",
    .operands = "[RUN]",
    .max_operands = 1,
    .details = "Times are summed over all ranks. A call's time includes the calls inside it.\n"
               "Text shows the largest entries of each table; yaml and json hold them all.\n",
    .options =
        FTR_OPTIONS(FTR_OPTION("top", 'n', "N", "Show N rows of each table"),
                    FTR_SWITCH("all", 'a', "Show every row"),
                    FTR_SWITCH("quick", 0, "Only counts, bytes and times, which need no matching"),
                    FTR_FORMAT_OPTION),
    .examples = "fitrace summary\n"
                "fitrace summary --top 20 fitrace.data/app-1234\n"
                "fitrace summary --format json | jq .efficiency\n",
    .run = summarise,
};
