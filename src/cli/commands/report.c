/* fitrace report: one page to look at, or to attach to a ticket. */
#include "cli/commands/commands.h"
#include "cli/destination.h"
#include "cli/input.h"
#include "export/export.h"

static int write_report(const struct ftr_arguments *arguments)
{
    const char *path = ftr_argument(arguments, "output");
    path = path ? path : "fitrace.html";
    struct ftr_run *run = ftr_input_run(arguments->operands[0]);
    ftr_input_align_clocks(run);
    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    FILE *file = ftr_destination_open(path);

    ftr_progress_begin("Reading", 0, "calls");
    ftr_export_page(&sources, &ftr_progress_observer, file);
    ftr_progress_end();
    ftr_destination_close(file, path, "Open it in a browser.");
    ftr_input_cite_for_file(run, path);
    ftr_sources_close(&sources);
    ftr_run_close(run);
    return FTR_EXIT_FINE;
}

const struct ftr_command ftr_report_command = {
    .name = "report",
    .summary = "Write one HTML page with findings, traffic and a timeline",
    .operands = "[RUN]",
    .max_operands = 1,
    .details = "The page needs no network, and stays under 20 MB however large the run is.\n",
    .options = FTR_OPTIONS(
        FTR_OPTION("output", 'o', "FILE", "Where to write: fitrace.html by default, - for stdout")),
    .examples = "fitrace report -o hang.html\n",
    .run = write_report,
};
