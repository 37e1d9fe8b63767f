/* fitrace pack: a run as one file, for a ticket. */
#include "pack/pack.h"
#include "analyse/diagnose/diagnose.h"
#include "cli/commands/commands.h"
#include "cli/destination.h"
#include "cli/input.h"
#include "read/variables/answers.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *unfinished; /* the file to remove if packing is cut short */

static void remove_unfinished(void)
{
    if (unfinished)
        unlink(unfinished);
}

static void stop(int number)
{
    remove_unfinished();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void remove_unless_finished(const char *path)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};
    struct stat status;
    if (strcmp(path, "-") == 0 || lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    unfinished = path;
    (void)atexit(remove_unfinished);
    for (size_t i = 0; i < FTR_COUNT(signals); i++)
        if (signal(signals[i], stop) == SIG_IGN)
            (void)signal(signals[i], SIG_IGN);
}

static bool is_same_file(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static void count_journal(void)
{
    ftr_progress_add(1);
}

/* Only a diagnosis knows what it needs of the binaries' debug information. */
static void ask_about_variables(const struct ftr_run *run)
{
    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    ftr_answers_keep();
    ftr_progress_begin("Looking up variables", 0, "calls");
    struct ftr_findings findings =
        ftr_diagnose(sources.readers, sources.count, &ftr_progress_observer);
    ftr_progress_end();
    ftr_findings_free(&findings);
    ftr_sources_close(&sources);
}

static int pack_run(const struct ftr_arguments *arguments)
{
    struct ftr_pack_options options = {ftr_argument(arguments, "anonymise") ||
                                           ftr_argument(arguments, "anonymize"),
                                       count_journal};
    const char *path = ftr_argument(arguments, "output");
    path = path ? path : "fitrace.pack";
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        ftr_fail("a pack is not text; name a file with -o");
    struct ftr_run *run = ftr_input_run_or_failure(arguments->operands[0]);
    if (run->is_packed && is_same_file(run->path, path))
        ftr_fail("%s is the pack that is being read; name another file with -o", path);
    FILE *file = ftr_destination_open(path);
    remove_unless_finished(path);
    if (run->process_count && !run->is_packed)
        ask_about_variables(run);
    struct ftr_sources sources;
    ftr_sources_open(&sources, run, 0);
    ftr_input_warn_of_gaps(&sources);

    struct ftr_text problem = {0};
    ftr_progress_begin("Packing", sources.count * (options.anonymise ? 2 : 1), "steps");
    if (!ftr_pack_write(&sources, options, fileno(file), &problem))
        ftr_fail("cannot write %s: %s", path, ftr_text_string(&problem));
    ftr_progress_end();
    unfinished = NULL;
    ftr_destination_close(file, path,
                          options.anonymise
                              ? "`fitrace yaml` on it shows all that it tells."
                              : "It names hosts, paths and arguments; --anonymise replaces them.");
    ftr_input_cite_for_file(run, path);
    ftr_sources_close(&sources);
    ftr_run_close(run);
    return FTR_EXIT_FINE;
}

const struct ftr_command ftr_pack_command = {
    .name = "pack",
    .summary = "Write a run as one compressed file, for a ticket",
    .operands = "[RUN]",
    .max_operands = 1,
    .details = "Every command takes the file as its RUN, and needs none of the job's binaries.\n"
               "The job may still be running.\n",
    .options = FTR_OPTIONS(
        FTR_OPTION("output", 'o', "FILE", "Where to write: fitrace.pack by default, - for stdout"),
        FTR_SWITCH("anonymise", 0, "Replace hosts, users, paths and arguments"),
        FTR_SWITCH("anonymize", 0, "The same")),
    .examples = "fitrace pack --anonymise -o hang.pack\n"
                "fitrace diagnose hang.pack\n",
    .run = pack_run,
};
