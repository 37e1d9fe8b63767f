#include "analyse/diagnose/failed_command.h"

#include "analyse/findings/phrases.h"
#include <stdlib.h>
#include <sys/wait.h>

enum {
    CANNOT_EXECUTE = 126,
    NOT_FOUND = 127,
};

/* A status over 128 need not mean a signal: Open MPI 4 gives such for a program that is missing. */
static void tell_convention(struct ftr_finding *finding, int code)
{
    static const char start[] = "shells and launchers give that status for a program that";
    if (code == NOT_FOUND)
        ftr_finding_line(finding, "%s is not found, or lacks a shared library", start);
    else if (code == CANNOT_EXECUTE)
        ftr_finding_line(finding, "%s cannot be executed", start);
}

static void drop_asides(struct ftr_findings *findings)
{
    size_t kept = 0;
    for (size_t index = 0; index < findings->count; index++) {
        if (findings->list[index]->is_aside)
            ftr_finding_free(findings->list[index]);
        else
            findings->list[kept++] = findings->list[index];
    }
    findings->count = kept;
}

static void report_failure(struct ftr_findings *findings, const struct ftr_run *run,
                           const struct ftr_launched *command)
{
    drop_asides(findings);
    struct ftr_finding *finding = ftr_findings_add(findings, "failed-exit", FTR_ERROR, FTR_CAUSE);
    memmove(findings->list + 1, findings->list,
            (findings->count - 1) * sizeof(struct ftr_finding *));
    findings->list[0] = finding;
    ftr_launched_describe(command, &finding->message);
    if (!run->process_count)
        ftr_finding_add(finding, ", and left no trace");
    if (WIFEXITED(command->status))
        tell_convention(finding, WEXITSTATUS(command->status));
    if (run->process_count)
        ftr_finding_line(finding, "the trace shows no failure, so it may lie in a later step or in "
                                  "a process that left no trace; see the command's own output");
    else
        ftr_finding_line(finding, "it failed before any MPI or libfabric call, unless its ranks "
                                  "could not write in this folder; see its own output");
    ftr_finding_complete(finding);
}

static void note_other_runs(struct ftr_findings *findings, const struct ftr_run *run,
                            const struct ftr_launched *command)
{
    struct ftr_finding *finding = NULL;
    char *names = ftr_strdup(command->failed_runs);
    for (char *rest = names, *name; (name = strsep(&rest, "/"));) {
        if (!*name || strcmp(name, run->name) == 0)
            continue;
        if (!finding) {
            finding = ftr_findings_add(findings, "setup", FTR_NOTE, FTR_CAUSE);
            ftr_finding_line(finding, "this is one of %zu runs of `%s`", command->run_count,
                             ftr_phrase_text(command->line));
        }
        ftr_finding_line(finding, "its run %s failed", ftr_phrase_text(name));
    }
    if (finding)
        ftr_finding_complete(finding);
    free(names);
}

void ftr_findings_add_command(struct ftr_findings *findings, const struct ftr_run *run)
{
    const struct ftr_launched *failed = ftr_launches_failure(&run->launches);
    if (failed && (!findings->count || findings->list[0]->severity != FTR_ERROR))
        report_failure(findings, run, failed);
    if (run->launches.count)
        note_other_runs(findings, run, &run->launches.items[run->launches.count - 1]);
}
