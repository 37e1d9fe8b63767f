/* fitrace clean: removes old runs. */
#include "base/io.h"
#include "base/runs.h"
#include "base/settings/options.h"
#include "cli/commands/commands.h"
#include "cli/commands/runs/describe.h"
#include "read/render/entry.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

struct limits {
    int64_t ended_before_ns;
    uint64_t count, bytes;
};

enum fate {
    STAYS,
    SPARED, /* it is past a limit, but may be live */
    REMOVED,
};

/* The parser also takes "off" for no time, and a bare number for seconds. Either would remove
 * nearly every run, where the user meant none, or days. */
static int64_t read_cutoff(const struct ftr_arguments *arguments, const char *text)
{
    struct ftr_span typed = ftr_trim(text);
    double seconds;
    bool is_time = ftr_parse_seconds(text, &seconds) && strpbrk(text, "0123456789");
    if (!is_time || (seconds > 0 && strspn(typed.at, "0123456789.") == typed.size))
        ftr_fail_usage(arguments->command,
                       "--older-than needs a time with its unit, such as 30d or 12h, not '%s'",
                       text);
    return ftr_now_ns(CLOCK_REALTIME) - (int64_t)(seconds * 1e9);
}

static struct limits read_limits(const struct ftr_arguments *arguments)
{
    const char *age = ftr_argument(arguments, "older-than");
    const char *size = ftr_argument(arguments, "max-size");
    if (!age && !size && !ftr_argument(arguments, "keep"))
        ftr_fail_usage(arguments->command,
                       "say what to remove: --older-than 30d, --keep 10 or --max-size 5G");
    struct limits limits = {age ? read_cutoff(arguments, age) : INT64_MIN,
                            ftr_argument_count(arguments, "keep", UINT64_MAX), UINT64_MAX};
    if (size && !ftr_parse_size(size, &limits.bytes))
        ftr_fail_usage(arguments->command, "--max-size needs a size such as 500M or 5G, not '%s'",
                       size);
    return limits;
}

static void choose(const struct ftr_survey *survey, struct limits limits, enum fate *fates)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < survey->count; i++) {
        const struct ftr_surveyed_run *run = &survey->runs[i];
        if (survey->count - i > limits.count || run->last_seen_ns < limits.ended_before_ns)
            fates[i] = run->activity ? SPARED : REMOVED;
        bytes += fates[i] == REMOVED ? 0 : run->files.bytes;
    }
    for (size_t i = 0; i < survey->count && bytes > limits.bytes; i++) {
        if (fates[i] != STAYS)
            continue;
        fates[i] = survey->runs[i].activity ? SPARED : REMOVED;
        bytes -= fates[i] == REMOVED ? survey->runs[i].files.bytes : 0;
    }
}

/* It looks again, since a further step of the job may have joined the run meanwhile. */
static enum fate remove_run(struct ftr_surveyed_run *run, bool *failed)
{
    struct ftr_surveyed_run now;
    if (!ftr_survey_run(run->path, &now))
        return STAYS;
    ftr_surveyed_run_free(run);
    *run = now;
    if (run->activity)
        return SPARED;
    int error = ftr_run_files_remove(run->path, &run->files);
    if (error)
        ftr_warn("cannot remove %s: %s", run->path, strerror(error));
    *failed |= error;
    return error ? STAYS : REMOVED;
}

static void mend_latest(const struct ftr_survey *survey, const enum fate *fates)
{
    char *link = ftr_format("%s/" FTR_LATEST, survey->folder), target[NAME_MAX + 1] = "";
    const char *newest = NULL;
    bool dangles = false;
    if (readlink(link, target, sizeof target - 1) > 0) {
        for (size_t i = 0; i < survey->count; i++) {
            newest = fates[i] == REMOVED ? newest : survey->runs[i].name;
            dangles |= fates[i] == REMOVED && strcmp(survey->runs[i].name, target) == 0;
        }
    }
    if (dangles && newest)
        ftr_runs_point_latest(survey->folder, newest);
    else if (dangles)
        unlink(link);
    free(link);
}

static const char *why_spared(const struct ftr_surveyed_run *run)
{
    return run->activity == FTR_RUNS     ? "it is running"
           : run->activity == FTR_STARTS ? "it is starting"
                                         : "it may still be running on another host";
}

static void add_report(const struct ftr_survey *survey, const enum fate *fates, bool is_dry,
                       struct ftr_text *out)
{
    const char *verb = is_dry ? "Would remove" : "Removed";
    uint64_t count = 0, bytes[2] = {0};
    for (size_t i = 0; i < survey->count; i++) {
        const struct ftr_surveyed_run *run = &survey->runs[i];
        count += fates[i] == REMOVED;
        bytes[fates[i] == REMOVED] += run->files.bytes;
        if (fates[i] == STAYS)
            continue;
        ftr_text_printf(out, "%s ", fates[i] == REMOVED ? verb : is_dry ? "Would keep" : "Kept");
        ftr_text_printable(out, run->name, strlen(run->name));
        ftr_text_printf(out, " (%s, %s)", ftr_figure_local_time(run->start_ns).text,
                        ftr_figure_bytes(run->files.bytes).text);
        if (fates[i] == SPARED)
            ftr_text_printf(out, ": %s", why_spared(run));
        else if (run->files.foreign)
            ftr_text_put(out, "; its folder stays, with the files that are not fitrace's");
        ftr_text_put(out, "\n");
    }
    ftr_text_printf(out, "%s %s of %s run%s, which %s %s and %s %s\n", verb,
                    ftr_figure_count(count).text, ftr_figure_count(survey->count).text,
                    survey->count == 1 ? "" : "s", is_dry ? "frees" : "freed",
                    ftr_figure_bytes(bytes[true]).text, is_dry ? "leaves" : "left",
                    ftr_figure_bytes(bytes[false]).text);
}

static void emit_report(const struct ftr_survey *survey, const enum fate *fates, bool is_dry,
                        struct ftr_emitter *emitter)
{
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_emit_key(emitter, "dry_run");
    ftr_emit_bool(emitter, is_dry);
    for (enum fate fate = REMOVED; fate != STAYS; fate--) {
        ftr_entry_list(emitter, fate == REMOVED ? "removed" : "spared");
        for (size_t i = 0; i < survey->count; i++) {
            if (fates[i] != fate)
                continue;
            ftr_emit_map(emitter, FTR_FLOW);
            ftr_entry_string(emitter, "name", survey->runs[i].name);
            ftr_entry_count(emitter, "bytes", survey->runs[i].files.bytes);
            ftr_emit_end(emitter);
        }
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

static int clean_runs(const struct ftr_arguments *arguments)
{
    struct ftr_text out = {0};
    struct ftr_emitter emitter = {.out = &out};
    bool is_text = !ftr_argument_syntax(arguments, &emitter.syntax);
    bool is_dry = ftr_argument(arguments, "dry-run"), failed = false;
    struct limits limits = read_limits(arguments);
    struct ftr_survey survey = ftr_survey_runs(arguments->operands[0]);
    if (survey.is_one_run)
        ftr_fail("%s is one run; give the folder that holds runs", survey.folder);
    enum fate *fates = ftr_alloc(survey.count, sizeof *fates);
    choose(&survey, limits, fates);
    for (size_t i = 0; i < survey.count && !is_dry; i++)
        if (fates[i] == REMOVED)
            fates[i] = remove_run(&survey.runs[i], &failed);
    if (!is_dry)
        mend_latest(&survey, fates);
    if (is_text)
        add_report(&survey, fates, is_dry, &out);
    else
        emit_report(&survey, fates, is_dry, &emitter);
    ftr_print(&out);
    ftr_text_free(&out);
    free(fates);
    ftr_survey_free(&survey);
    return failed ? FTR_EXIT_TROUBLE : FTR_EXIT_FINE;
}

const struct ftr_command ftr_clean_command = {
    .name = "clean",
    .summary = "Remove old runs",
    .operands = "[DIR]",
    .max_operands = 1,
    .details = "DIR is the folder that holds runs: by default FITRACE_DIR, or fitrace.data.\n"
               "A run goes if it is past any of the limits, unless it may still be running.\n"
               "Files that fitrace did not make stay.\n",
    .options = FTR_OPTIONS(
        FTR_OPTION("older-than", 0, "TIME", "Remove runs that ended longer ago: 30d, 12h"),
        FTR_OPTION("keep", 0, "N", "Remove all but the newest N"),
        FTR_OPTION("max-size", 0, "SIZE", "Remove the oldest until the rest fit: 5G"),
        FTR_SWITCH("dry-run", 'n', "Only show what would be removed"), FTR_FORMAT_OPTION),
    .examples = "fitrace clean --older-than 30d --dry-run\n"
                "fitrace clean --keep 10 --max-size 5G /scratch/traces\n",
    .run = clean_runs,
};
