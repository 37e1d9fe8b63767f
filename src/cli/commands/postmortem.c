/* fitrace postmortem: a traced process runs it when it cannot trust its own heap. */
#include "cli/commands/commands.h"
#include "postmortem/report.h"
#include <stdlib.h>

/* Status 0 says that the report was printed. Trouble with the YAML does not change it: the process
 * has already said if it cannot write there, and `fitrace yaml` needs only the journal. */
static int postmortem(const struct ftr_arguments *arguments)
{
    const char *event = arguments->operands[1], *thread = ftr_argument(arguments, "thread");
    bool printed = ftr_postmortem(arguments->operands[0], strcmp(event, "none") == 0 ? NULL : event,
                                  thread ? (int)strtol(thread, NULL, 10) : -1,
                                  ftr_argument(arguments, "complete"));
    return printed ? FTR_EXIT_FINE : FTR_EXIT_TROUBLE;
}

const struct ftr_command ftr_postmortem_command = {
    .name = "postmortem",
    .hidden = true,
    .summary = "Print a process's last crash, error or hang; traced processes run this themselves",
    .operands = "JOURNAL EVENT",
    .min_operands = 2,
    .max_operands = 2,
    .options = FTR_OPTIONS(FTR_OPTION("thread", 0, "N", "The thread that wrote the event"),
                           FTR_SWITCH("complete", 0, "Also complete the YAML file")),
    .run = postmortem,
};
