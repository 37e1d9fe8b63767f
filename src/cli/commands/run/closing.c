#include "cli/commands/run/closing.h"

#include "analyse/findings/phrases.h"
#include "cli/input.h"
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    REPORTED_RUNS = 3, /* of a script that starts many jobs */

    /* Runs that passed are looked at unasked, as long as together they are within these limits. */
    GLANCE_BYTES = 8 << 20,
    GLANCE_PROCESSES = 256,
    GLANCE_SECONDS = 3,
};

static const char *from_here(const char *path)
{
    char *here = getcwd(NULL, 0);
    size_t size = here ? strlen(here) : 0;
    bool inside = size && strncmp(path, here, size) == 0 && path[size] == '/';
    free(here);
    return inside ? path + size + 1 : path;
}

static void report_run(const char *path, bool diagnoses, const struct ftr_policy *policy)
{
    struct ftr_text gaps = {0};
    struct ftr_run *run = diagnoses ? ftr_input_run_or_failure(path) : ftr_run_open(path, NULL);
    if (diagnoses) {
        struct ftr_verdict verdict = ftr_verdict_tell(run, policy, false);
        ftr_findings_free(&verdict.findings);
    } else if (run) {
        ftr_run_describe_gaps(run, "", &gaps);
    }
    ftr_warn_of_each(gaps.data, gaps.size);
    ftr_warn("the trace is in %s", from_here(path));
    ftr_run_close(run);
    ftr_text_free(&gaps);
}

static void count_others(const struct ftr_made_runs *made, size_t reported)
{
    if (reported == made->count)
        return;
    const char *path = made->items->path;
    char *runs = ftr_copy(path, (size_t)(strrchr(path, '/') - path));
    ftr_warn("%s in %s", ftr_phrase_count(made->count - reported, "more run"), from_here(runs));
    free(runs);
}

static bool needs_diagnosis(const struct ftr_made_runs *made, size_t index, size_t blamed)
{
    return made->items[index].failed || made->items[index].has_only_singletons || index == blamed;
}

/* Reports the first runs that failed and, if there is room for more, the last of the others. */
static void report_runs(const struct ftr_made_runs *made, size_t blamed,
                        const struct ftr_policy *policy)
{
    size_t failures = 0, reported = 0;
    for (size_t i = 0; i < made->count; i++)
        failures += made->items[i].failed;
    size_t spare = failures < REPORTED_RUNS ? REPORTED_RUNS - failures : 0;
    for (size_t i = 0; i < made->count && reported < REPORTED_RUNS; i++) {
        if (!made->items[i].failed && i + spare < made->count)
            continue;
        report_run(made->items[i].path, needs_diagnosis(made, i, blamed), policy);
        reported++;
    }
    count_others(made, reported);
}

/* One line with the first of `count` findings. */
static void tell_headline(const char *lead, const struct ftr_findings *findings, size_t count)
{
    const struct ftr_finding *first = findings->list[0];
    ftr_warn("%s %s %s: %.*s%s", lead, first->severity == FTR_ERROR ? "an" : "a",
             ftr_severity_name(first->severity), (int)strcspn(first->message.data, "\n"),
             first->message.data, count > 1 ? ftr_phrase(" (and %zu more)", count - 1) : "");
}

struct allowance {
    uint64_t bytes, processes;
};

static bool take_allowance(struct allowance *left, const struct ftr_run *run)
{
    if (run->process_count > left->processes)
        return false;
    uint64_t bytes = ftr_input_bytes(run);
    if (bytes > left->bytes)
        return false;
    *left = (struct allowance){left->bytes - bytes, left->processes - run->process_count};
    return true;
}

/* A small trace may still be slow to read, as when its program has gigabytes of debug information.
 */
static void end_process_after(unsigned seconds)
{
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGALRM);
    (void)signal(SIGALRM, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &timer, NULL);
    alarm(seconds);
}

/* One who asked for --check wants its result, so the limits do not hold then. */
static void glance(const struct ftr_made_runs *made, const struct ftr_policy *policy)
{
    static const struct ftr_policy faults = {.fail_on = FTR_FAIL_ON_WARNING};
    const char *setting = getenv("FITRACE_CHECK");
    bool is_checked = false;
    if (setting)
        ftr_parse_switch(setting, &is_checked);
    struct allowance left = {GLANCE_BYTES, GLANCE_PROCESSES};
    if (!is_checked)
        end_process_after(GLANCE_SECONDS);
    for (size_t i = 0, told = 0; i < made->count && told < REPORTED_RUNS; i++) {
        const char *path = made->items[i].path;
        struct ftr_run *run =
            needs_diagnosis(made, i, made->count) ? NULL : ftr_run_open(path, NULL);
        if (run && (is_checked || take_allowance(&left, run))) {
            struct ftr_verdict verdict = ftr_verdict_on(run, policy, is_checked);
            size_t count = ftr_policy_failures(&faults, &verdict.findings);
            if (count) {
                tell_headline(ftr_phrase("the job passed, but `fitrace diagnose%s%s` has",
                                         made->count > 1 ? " " : "",
                                         made->count > 1 ? from_here(path) : ""),
                              &verdict.findings, count);
                told++;
            }
            ftr_findings_free(&verdict.findings);
        }
        ftr_run_close(run);
    }
}

/* Diagnoses every run. The first few that fail are shown in full, and the rest get a line each. */
static enum ftr_exit judge(const struct ftr_made_runs *made, const struct ftr_policy *policy,
                           bool quiet)
{
    size_t failing_runs = 0, failures = 0, suppressed = 0;
    for (size_t i = 0; i < made->count; i++) {
        const char *path = made->items[i].path;
        struct ftr_run *run = ftr_input_run_or_failure(path);
        struct ftr_verdict verdict = ftr_verdict_on(run, policy, true);
        size_t count = ftr_policy_failures(policy, &verdict.findings);
        failures += count;
        failing_runs += count > 0;
        suppressed += verdict.suppressed;
        if (!quiet && count && failing_runs > REPORTED_RUNS) {
            tell_headline(ftr_phrase("%s has", from_here(path)), &verdict.findings, count);
        } else if (!quiet && (count || made->count == 1)) {
            if (verdict.findings.count)
                ftr_verdict_print(&verdict, run, false);
            ftr_warn("the trace is in %s", from_here(path));
        }
        ftr_findings_free(&verdict.findings);
        ftr_run_close(run);
    }
    if (failures || !quiet)
        ftr_warn(
            "--fail-on %s %s: %s in %s%s", ftr_severity_name((enum ftr_severity)policy->fail_on),
            failures ? "fails" : "passes",
            failures ? ftr_phrase_count(failures, "finding") : "no such finding",
            failures && made->count > 1 ? ftr_phrase("%zu of %zu runs", failing_runs, made->count)
                                        : ftr_phrase_count(made->count, "run"),
            suppressed ? ftr_phrase(", and %zu suppressed", suppressed) : "");
    return failures ? FTR_EXIT_FOUND : FTR_EXIT_FINE;
}

enum ftr_exit ftr_closing_words(const struct ftr_made_runs *made, size_t blamed,
                                const struct ftr_policy *policy, bool quiet)
{
    bool passed = blamed == made->count;
    if (passed && policy->fail_on != FTR_FAIL_NEVER)
        return judge(made, policy, quiet);
    if (!quiet)
        report_runs(made, blamed, policy);
    if (!quiet && passed)
        glance(made, policy);
    return FTR_EXIT_FINE;
}
