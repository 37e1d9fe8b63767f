#include "cli/diagnosis.h"

#include "analyse/diagnose/diagnose.h"
#include "analyse/diagnose/failed_command.h"
#include "analyse/diagnose/verdict.h"
#include "analyse/findings/many_paths.h"
#include "analyse/findings/phrases.h"
#include "cli/input.h"
#include <stdlib.h>
#include <unistd.h>

enum {
    SHOWN_OF_A_KIND = 5,
    CALLS_PER_LOOK = 997,
    LONG_RUN_BYTES = 8 << 20, /* less is searched whole in a moment */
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

/* Moves the bar by the chunks that each task's reader has begun. */
struct bar {
    uint64_t *chunks; /* by task */
    unsigned calls;
};

static void move_bar(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    (void)call;
    struct bar *bar = self;
    if (++bar->calls % CALLS_PER_LOOK)
        return;
    uint64_t chunks = ftr_reader_chunks_begun(task->reader);
    ftr_progress_add(chunks - bar->chunks[task->index]);
    bar->chunks[task->index] = chunks;
}

static struct ftr_findings examine(const struct ftr_run *run, bool shows_progress)
{
    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    uint64_t chunks = 0;
    for (size_t index = 0; index < sources.count; index++)
        chunks += ftr_reader_header(sources.readers[index])->slots;
    struct bar bar = {ftr_alloc(sources.count, sizeof *bar.chunks), 0};
    struct ftr_observer observer = {.self = &bar, .returned = move_bar, .layer_call = move_bar};
    ftr_progress_begin("Searching the whole run", chunks, NULL);
    struct ftr_findings findings =
        ftr_diagnose(sources.readers, sources.count, shows_progress ? &observer : NULL);
    ftr_progress_end();
    free(bar.chunks);
    ftr_findings_add_gaps(&findings, run, ftr_text_string(&sources.gaps));
    ftr_sources_close(&sources);
    return findings;
}

/* Findings are joined only afterwards, so that a suppressed caller hides no other. */
static size_t apply(const struct ftr_policy *policy, struct ftr_findings *findings)
{
    size_t suppressed = ftr_suppress(&policy->suppressions, findings);
    if (!policy->keeps_paths_apart)
        ftr_findings_join_many_paths(findings);
    return suppressed;
}

static struct ftr_verdict verdict_of(struct ftr_findings findings, const struct ftr_run *run,
                                     const struct ftr_policy *policy)
{
    struct ftr_verdict verdict = {.findings = findings};
    ftr_findings_add_command(&verdict.findings, run);
    verdict.suppressed = apply(policy, &verdict.findings);
    return verdict;
}

struct ftr_verdict ftr_verdict_on(const struct ftr_run *run, const struct ftr_policy *policy,
                                  bool shows_progress)
{
    return verdict_of(run->process_count ? examine(run, shows_progress) : (struct ftr_findings){0},
                      run, policy);
}

static struct ftr_end_search examine_end(const struct ftr_run *run)
{
    ftr_progress_begin("Reading the end of the run", 0, "calls");
    struct ftr_end_search search =
        ftr_search_end(run, FTR_AS_FAR_AS_NEEDED, &ftr_progress_observer);
    ftr_progress_end();
    if (run->process_count && !search.read)
        ftr_input_sources(&(struct ftr_sources){0}, run); /* says why, and ends the program */
    return search;
}

struct ftr_verdict ftr_quick_verdict_on(const struct ftr_run *run, const struct ftr_policy *policy)
{
    struct ftr_end_search end = examine_end(run);
    ftr_findings_keep_verdict(&end.findings);
    struct ftr_verdict verdict = verdict_of(end.findings, run, policy);
    verdict.resumed = end.resumed;
    verdict.is_quick = true;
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

/* Prints all from `first` on. `out` holds what comes before them. */
static void print_rest(struct ftr_text *out, const struct ftr_verdict *verdict, size_t first,
                       const struct ftr_run *run, bool all)
{
    const struct ftr_findings *findings = &verdict->findings;
    size_t hidden = 0;
    for (size_t index = first; index < findings->count; index++) {
        if (!all && is_one_too_many(findings, index)) {
            hidden++;
            continue;
        }
        ftr_text_put(out, out->size || first ? "\n" : "");
        print_finding(out, findings->list[index]);
    }
    if (hidden)
        ftr_text_printf(out, "\nand %s of these kinds; --all shows them\n",
                        ftr_phrase_count(hidden, "more finding"));
    ftr_text_put(out, findings->count ? "\n" : "");
    if (verdict->suppressed)
        ftr_text_printf(out, "%s suppressed\n", ftr_phrase_count(verdict->suppressed, "finding"));
    if (verdict->is_quick)
        ftr_text_put(
            out, "the rest of the run was not searched for faults; leave out --quick for that\n");
    ftr_input_cite(run, "read", out);
    ftr_print(out);
    ftr_text_free(out);
}

void ftr_verdict_print(const struct ftr_verdict *verdict, const struct ftr_run *run, bool all)
{
    const struct ftr_findings *findings = &verdict->findings;
    struct ftr_text out = {0};
    if (!findings->count || findings->list[0]->severity == FTR_NOTE)
        ftr_text_printf(
            &out, "no %s%s found%s in %s (%zu process%s)\n", verdict->suppressed ? "other " : "",
            verdict->is_quick ? "failure or hang" : "fault", findings->is_interim ? " so far" : "",
            ftr_phrase_text(run->name), run->process_count, run->process_count == 1 ? "" : "es");
    print_rest(&out, verdict, 0, run, all);
}

/* Prints the errors and warnings of the verdict, and keeps only those. */
static void print_at_once(struct ftr_findings *findings, const struct ftr_policy *policy, bool all)
{
    ftr_findings_keep_verdict(findings);
    apply(policy, findings);
    struct ftr_text out = {0};
    size_t shown = 0;
    for (; shown < findings->count && findings->list[shown]->severity != FTR_NOTE &&
           (all || !is_one_too_many(findings, shown));
         shown++) {
        print_finding(&out, findings->list[shown]);
        ftr_text_put(&out, "\n");
    }
    while (findings->count > shown)
        ftr_finding_free(findings->list[--findings->count]);
    ftr_text_put(&out, shown ? "searching the whole run for other faults\n" : "");
    ftr_print(&out);
    ftr_text_free(&out);
}

static int headline_size(const struct ftr_finding *finding)
{
    return (int)strcspn(finding->message.data, "\n");
}

/* The waits of a running job have grown since, so only a dead one's lines are compared. */
static void print_added_lines(struct ftr_text *out, const struct ftr_finding *told,
                              const struct ftr_finding *finding)
{
    char *lines = ftr_strdup(finding->message.data);
    bool has_lead = false;
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        if (strstr(told->message.data, line))
            continue;
        if (!has_lead)
            ftr_text_printf(out, "the whole run adds to \"%.*s\":\n", headline_size(told),
                            told->message.data);
        has_lead = true;
        ftr_text_printf(out, "  %s\n", line);
    }
    free(lines);
}

/* Prints what the whole run adds to the findings that were told. */
static void print_after(const struct ftr_findings *told, const struct ftr_verdict *verdict,
                        const struct ftr_run *run, bool all)
{
    struct ftr_verdict rest = *verdict;
    size_t count = verdict->findings.count, known = 0;
    struct ftr_finding **list = rest.findings.list =
        ftr_copy(verdict->findings.list, count * sizeof(struct ftr_finding *));
    struct ftr_text out = {0};
    for (size_t index = 0; index < told->count; index++) {
        const struct ftr_finding *early = told->list[index];
        size_t at = known;
        while (at < count && !ftr_is_same_finding(early, list[at]))
            at++;
        if (at == count) {
            ftr_text_printf(&out, "the whole run does not confirm \"%.*s\"\n", headline_size(early),
                            early->message.data);
            continue;
        }
        struct ftr_finding *same = list[at];
        if (!told->is_interim)
            print_added_lines(&out, early, same);
        memmove(list + known + 1, list + known, (at - known) * sizeof(struct ftr_finding *));
        list[known++] = same;
    }
    if (known == count || list[known]->severity == FTR_NOTE)
        ftr_text_put(&out, "no other fault found\n");
    print_rest(&out, &rest, known, run, all);
    free(list);
}

struct ftr_verdict ftr_verdict_tell(const struct ftr_run *run, const struct ftr_policy *policy,
                                    bool all)
{
    struct ftr_end_search end = {0};
    if (ftr_input_bytes(run) >= LONG_RUN_BYTES)
        end = examine_end(run);
    struct ftr_verdict verdict;
    if (end.read && !end.resumed) {
        verdict = verdict_of(end.findings, run, policy);
        end.findings = (struct ftr_findings){0};
    } else {
        print_at_once(&end.findings, policy, all);
        verdict = ftr_verdict_on(run, policy, true);
    }
    if (end.findings.count)
        print_after(&end.findings, &verdict, run, all);
    else
        ftr_verdict_print(&verdict, run, all);
    ftr_findings_free(&end.findings);
    return verdict;
}
