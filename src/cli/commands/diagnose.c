/* fitrace diagnose: why the job failed. */
#include "analyse/diagnose/diagnose.h"
#include "analyse/diagnose/failed_command.h"
#include "analyse/findings/phrases.h"
#include "cli/commands/commands.h"
#include "cli/input.h"
#include "read/render/entry.h"

enum {
    SHOWN_OF_A_KIND = 5
};

static void print_finding(struct ftr_text *out, const struct ftr_finding *finding)
{
    static const enum ftr_colour colours[] = {FTR_RED, FTR_YELLOW, FTR_CYAN};
    const char *line = finding->message.data;
    int size = (int)strcspn(line, "\n");
    ftr_text_printf(out, "%s%s:%s %s%.*s%s\n", ftr_colour(colours[finding->severity]),
                    ftr_severity_name(finding->severity), ftr_colour(FTR_PLAIN),
                    ftr_colour(FTR_BOLD), size, line, ftr_colour(FTR_PLAIN));
    while (line[size]) {
        line += size + 1;
        size = (int)strcspn(line, "\n");
        ftr_text_printf(out, "  %.*s\n", size, line);
    }
}

static bool is_one_too_many(const struct ftr_findings *findings, size_t index)
{
    const struct ftr_finding *finding = findings->list[index];
    size_t alike = 0;
    while (index-- && alike < SHOWN_OF_A_KIND)
        alike += findings->list[index]->severity == finding->severity &&
                 strcmp(findings->list[index]->kind, finding->kind) == 0;
    return alike == SHOWN_OF_A_KIND;
}

static void print_text(struct ftr_text *out, const struct ftr_findings *findings, bool all,
                       const struct ftr_run *run)
{
    size_t hidden = 0;
    if (!findings->count || findings->list[0]->severity == FTR_NOTE)
        ftr_text_printf(out, "no fault found%s in %s (%zu process%s)\n",
                        findings->is_interim ? " so far" : "", ftr_phrase_text(run->name),
                        run->process_count, run->process_count == 1 ? "" : "es");
    for (size_t index = 0; index < findings->count; index++) {
        if (!all && is_one_too_many(findings, index)) {
            hidden++;
            continue;
        }
        ftr_text_put(out, out->size ? "\n" : "");
        print_finding(out, findings->list[index]);
    }
    if (hidden)
        ftr_text_printf(out, "\nand %s of these kinds; --all shows them\n",
                        ftr_phrase_count(hidden, "more finding"));
    ftr_text_put(out, findings->count ? "\n" : "");
    ftr_input_cite(run, "read", out);
}

static void emit_findings(const struct ftr_findings *findings, struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_entry_list(emitter, "findings");
    for (size_t index = 0; index < findings->count; index++)
        ftr_finding_emit(findings->list[index], emitter);
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
}

static struct ftr_findings examine(const struct ftr_run *run)
{
    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    ftr_progress_begin("diagnosing", 0, "calls");
    struct ftr_findings findings =
        ftr_diagnose(sources.readers, sources.count, &ftr_progress_observer);
    ftr_progress_end();
    ftr_findings_add_gaps(&findings, run, ftr_text_string(&sources.gaps));
    ftr_sources_close(&sources);
    return findings;
}

static int diagnose(const struct ftr_arguments *arguments)
{
    struct ftr_text out = {0};
    struct ftr_emitter emitter = {.out = &out};
    bool is_text = !ftr_argument_syntax(arguments, &emitter.syntax);
    struct ftr_run *run = ftr_input_run_or_failure(arguments->operands[0]);
    struct ftr_findings findings = run->process_count ? examine(run) : (struct ftr_findings){0};
    ftr_findings_add_command(&findings, run);

    if (is_text)
        print_text(&out, &findings, ftr_argument(arguments, "all") != NULL, run);
    else
        emit_findings(&findings, &emitter);
    ftr_print(&out);
    bool found = findings.count && findings.list[0]->severity == FTR_ERROR;

    ftr_text_free(&out);
    ftr_findings_free(&findings);
    ftr_run_close(run);
    return found ? FTR_EXIT_FOUND : FTR_EXIT_FINE;
}

const struct ftr_command ftr_diagnose_command = {
    .name = "diagnose",
    .summary = "Say why a dead or hung job failed",
    .operands = "[RUN]",
    .details = "Names the cause first, and sets bystanders apart. The job may still be running.\n"
               "The exit status is 1 if there is an error among the findings.\n",
    .examples = "fitrace diagnose\n"
                "fitrace diagnose fitrace.data/app-4711\n"
                "fitrace diagnose --format json | jq '.findings[0].ranks'\n",
    .options = FTR_OPTIONS(FTR_FORMAT_OPTION,
                           FTR_SWITCH("all", 'a', "Show every finding, not five of each kind")),
    .max_operands = 1,
    .run = diagnose,
};
