/* fitrace diagnose: why the job failed. */
#include "cli/commands/commands.h"
#include "cli/diagnosis.h"
#include "cli/input.h"
#include "export/export.h"
#include "read/render/entry.h"

enum format {
    TEXT,
    YAML,
    JSON,
    SARIF,
    SUPPRESSIONS,
};

static void emit_findings(const struct ftr_verdict *verdict, struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_entry_list(emitter, "findings");
    for (size_t index = 0; index < verdict->findings.count; index++)
        ftr_finding_emit(verdict->findings.list[index], emitter);
    ftr_emit_end(emitter);
    if (verdict->suppressed)
        ftr_entry_count(emitter, "suppressed", verdict->suppressed);
    if (verdict->is_quick) {
        ftr_emit_key(emitter, "quick");
        ftr_emit_bool(emitter, true);
        ftr_entry_count(emitter, "from_checkpoints", verdict->resumed);
    }
    ftr_emit_end(emitter);
}

/* Findings that need the same line share it. */
static void add_suppressions(struct ftr_text *out, const struct ftr_findings *findings)
{
    struct ftr_text line = {0};
    for (size_t index = 0; index < findings->count; index++, line.size = 0) {
        const struct ftr_finding *finding = findings->list[index];
        ftr_text_put(&line, "\n");
        ftr_suppression_for(finding, &line);
        ftr_text_put(&line, "\n");
        if (!strstr(ftr_text_string(out), ftr_text_string(&line)))
            ftr_text_printf(out, "# %s: %.*s%s", ftr_severity_name(finding->severity),
                            (int)strcspn(finding->message.data, "\n"), finding->message.data,
                            line.data);
    }
    ftr_text_free(&line);
}

static int diagnose(const struct ftr_arguments *arguments)
{
    static const char *const formats[] = {"text", "yaml", "json", "sarif", "suppressions", NULL};
    enum format format = (enum format)ftr_argument_choice(arguments, "format", formats, TEXT);
    struct ftr_policy policy = ftr_policy_read(arguments, FTR_FAIL_ON_ERROR);
    policy.keeps_paths_apart = format == SUPPRESSIONS;
    struct ftr_run *run = ftr_input_run_or_failure(arguments->operands[0]);
    bool all = ftr_argument(arguments, "all"), quick = ftr_argument(arguments, "quick");
    struct ftr_verdict verdict = quick            ? ftr_quick_verdict_on(run, &policy)
                                 : format == TEXT ? ftr_verdict_tell(run, &policy, all)
                                                  : ftr_verdict_on(run, &policy, true);

    struct ftr_text out = {0};
    if (format == TEXT && quick)
        ftr_verdict_print(&verdict, run, all);
    else if (format == SARIF)
        ftr_export_sarif(&verdict.findings, verdict.suppressed, run, &out);
    else if (format == SUPPRESSIONS)
        add_suppressions(&out, &verdict.findings);
    else if (format != TEXT)
        emit_findings(&verdict, &(struct ftr_emitter){
                                    .out = &out, .syntax = format == JSON ? FTR_JSON : FTR_YAML});
    ftr_print(&out);
    bool fails = ftr_policy_failures(&policy, &verdict.findings);

    ftr_text_free(&out);
    ftr_findings_free(&verdict.findings);
    ftr_run_close(run);
    ftr_policy_free(&policy);
    return fails ? FTR_EXIT_FOUND : FTR_EXIT_FINE;
}

const struct ftr_command ftr_diagnose_command = {
    .name = "diagnose",
    .summary = "Say why a dead or hung job failed",
    .operands = "[RUN]",
    .details =
        "Names the cause first, and sets bystanders apart. The job may still be running.\n"
        "The exit status is 1 if there is an error among the findings, unless --fail-on says\n"
        "otherwise.\n",
    .examples = "fitrace diagnose\n"
                "fitrace diagnose --quick\n"
                "fitrace diagnose fitrace.data/app-4711\n"
                "fitrace diagnose --format json | jq '.findings[0].ranks'\n"
                "fitrace diagnose --format suppressions >>known.supp\n",
    .options = FTR_OPTIONS(
        FTR_OPTION("format", 0, "FORMAT", "text (the default), yaml, json, sarif or suppressions"),
        FTR_SWITCH("quick", 0, "Only say why it failed or hangs, from the end of the run"),
        FTR_SWITCH("all", 'a', "Show every finding, not five of each kind"), FTR_FAIL_ON_OPTION,
        FTR_SUPPRESS_OPTION),
    .max_operands = 1,
    .run = diagnose,
};
