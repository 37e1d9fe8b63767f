#include "cli/diagnosis.h"

#include "analyse/diagnose/diagnose.h"
#include "analyse/diagnose/failed_command.h"
#include "analyse/findings/phrases.h"
#include "cli/input.h"
#include <stdlib.h>
#include <unistd.h>

enum {
    SHOWN_OF_A_KIND = 5
};

/* Options that were given several times are joined by commas, which a path may hold too. */
static void read_suppressions(struct ftr_suppressions *suppressions, const char *given)
{
    char *paths = ftr_strdup(given);
    const char *separators = access(given, F_OK) == 0 ? "" : ",";
    struct ftr_text problem = {0};
    for (char *rest = paths, *path; (path = strsep(&rest, separators));)
        if (!ftr_suppressions_read(suppressions, path, &problem))
            ftr_fail("%s", ftr_text_string(&problem));
    free(paths);
}

struct ftr_policy ftr_policy_read(const struct ftr_arguments *arguments, enum ftr_fail_on otherwise)
{
    static const char *const levels[] = {"error", "warning", "note", "never", NULL};
    struct ftr_policy policy = {
        .fail_on = (enum ftr_fail_on)ftr_argument_choice(arguments, "fail-on", levels, otherwise)};
    if (ftr_argument(arguments, "suppress"))
        read_suppressions(&policy.suppressions, ftr_argument(arguments, "suppress"));
    return policy;
}

void ftr_policy_free(struct ftr_policy *policy)
{
    ftr_suppressions_free(&policy->suppressions);
}

size_t ftr_policy_failures(const struct ftr_policy *policy, const struct ftr_findings *findings)
{
    size_t count = 0;
    while (policy->fail_on != FTR_FAIL_NEVER && count < findings->count &&
           findings->list[count]->severity <= (enum ftr_severity)policy->fail_on)
        count++;
    return count;
}

static struct ftr_findings examine(const struct ftr_run *run, bool shows_progress)
{
    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    ftr_progress_begin("diagnosing", 0, "calls");
    struct ftr_findings findings = ftr_diagnose(sources.readers, sources.count,
                                                shows_progress ? &ftr_progress_observer : NULL);
    ftr_progress_end();
    ftr_findings_add_gaps(&findings, run, ftr_text_string(&sources.gaps));
    ftr_sources_close(&sources);
    return findings;
}

struct ftr_verdict ftr_verdict_on(const struct ftr_run *run, const struct ftr_policy *policy,
                                  bool shows_progress)
{
    struct ftr_verdict verdict = {0};
    if (run->process_count)
        verdict.findings = examine(run, shows_progress);
    ftr_findings_add_command(&verdict.findings, run);
    verdict.suppressed = ftr_suppress(&policy->suppressions, &verdict.findings);
    return verdict;
}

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

void ftr_verdict_print(const struct ftr_verdict *verdict, const struct ftr_run *run, bool all)
{
    const struct ftr_findings *findings = &verdict->findings;
    struct ftr_text out = {0};
    size_t hidden = 0;
    if (!findings->count || findings->list[0]->severity == FTR_NOTE)
        ftr_text_printf(&out, "no %sfault found%s in %s (%zu process%s)\n",
                        verdict->suppressed ? "other " : "", findings->is_interim ? " so far" : "",
                        ftr_phrase_text(run->name), run->process_count,
                        run->process_count == 1 ? "" : "es");
    for (size_t index = 0; index < findings->count; index++) {
        if (!all && is_one_too_many(findings, index)) {
            hidden++;
            continue;
        }
        ftr_text_put(&out, out.size ? "\n" : "");
        print_finding(&out, findings->list[index]);
    }
    if (hidden)
        ftr_text_printf(&out, "\nand %s of these kinds; --all shows them\n",
                        ftr_phrase_count(hidden, "more finding"));
    ftr_text_put(&out, findings->count ? "\n" : "");
    if (verdict->suppressed)
        ftr_text_printf(&out, "%s suppressed\n", ftr_phrase_count(verdict->suppressed, "finding"));
    ftr_input_cite(run, "read", &out);
    ftr_print(&out);
    ftr_text_free(&out);
}
