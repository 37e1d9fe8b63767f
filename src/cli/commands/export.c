/* fitrace export: the run in the formats of other viewers. */
#include "export/export.h"
#include "cli/commands/commands.h"
#include "cli/destination.h"
#include "cli/input.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum target {
    CHROME,
    OTF2,
    FOLDED,
};

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && ftr_is_word(dot, suffix);
}

static enum target choose_target(const struct ftr_arguments *arguments, const char *path)
{
    static const char *const targets[] = {"chrome", "otf2", "folded", NULL};
    int target = ftr_argument_choice(arguments, "to", targets, -1);
    if (target >= 0)
        return (enum target)target;
    if (has_suffix(path, ".json .otf2 .folded"))
        return has_suffix(path, ".json") ? CHROME : has_suffix(path, ".otf2") ? OTF2 : FOLDED;
    ftr_fail_usage(arguments->command, "say what to write: --to chrome, --to otf2 or --to folded");
}

static void export_file(const struct ftr_sources *sources, enum target target, const char *path)
{
    if (has_suffix(path, ".gz"))
        ftr_fail("fitrace does not compress; use `-o - | gzip >FILE`");
    FILE *file = ftr_destination_open(path);
    (target == CHROME ? ftr_export_chrome : ftr_export_folded)(sources, &ftr_progress_observer,
                                                               file);
    ftr_progress_end();
    ftr_destination_close(file, path,
                          target == CHROME ? "Open it in Perfetto."
                                           : "Give it to flamegraph.pl or speedscope.");
}

/* `path` is the archive's folder, or its anchor file if it ends in .otf2. */
static void export_otf2(const struct ftr_sources *sources, const char *path)
{
    if (!*path || !strcmp(path, "-"))
        ftr_fail("an OTF2 archive is several files; name a folder for them with -o");
    char *stem = has_suffix(path, ".otf2")
                     ? ftr_format("%s%.*s", strchr(path, '/') ? "" : "./",
                                  (int)(strrchr(path, '.') - path), path)
                     : ftr_format("%s%straces", path, path[strlen(path) - 1] == '/' ? "" : "/");
    if (!access(stem, F_OK))
        ftr_fail("%s exists already; remove that archive, or name another place with -o", stem);
    const char *name = strrchr(stem, '/') + 1;
    char *folder = ftr_copy(stem, (size_t)(name - stem));
    struct ftr_text problem = {0};
    umask(S_IRWXG | S_IRWXO); /* libotf2 makes the files, which must be as private as the trace */
    if (!ftr_export_otf2(sources, &ftr_progress_observer, folder, name, &problem))
        ftr_fail("cannot write %s.otf2: %s", stem, ftr_text_string(&problem));
    ftr_progress_end();
    ftr_note("Wrote %s.otf2. Open it in Vampir or ViTE.", stem);
    free(folder);
    free(stem);
}

static int export_run(const struct ftr_arguments *arguments)
{
    const char *path = ftr_argument(arguments, "output");
    enum target target = choose_target(arguments, path);
    struct ftr_run *run = ftr_input_run(arguments->operands[0]);
    ftr_input_align_clocks(run);
    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    ftr_input_warn_of_gaps(&sources);
    ftr_progress_begin("Exporting", 0, "calls");
    if (!path)
        path = (const char *[]){"fitrace.json", "fitrace-otf2", "fitrace.folded"}[target];
    if (target == OTF2)
        export_otf2(&sources, path);
    else
        export_file(&sources, target, path);
    ftr_input_cite_for_file(run, path);
    ftr_sources_close(&sources);
    ftr_run_close(run);
    return FTR_EXIT_FINE;
}

const struct ftr_command ftr_export_command = {
    .name = "export",
    .summary = "Convert a run for Perfetto, Tracy, Vampir, ViTE or a flame graph",
    .operands = "[RUN]",
    .max_operands = 1,
    .details =
        "chrome writes one JSON file: fitrace.json by default, or stdout for -.\n"
        "otf2 writes PATH/traces.otf2 and its companions: in fitrace-otf2 by default.\n"
        "folded writes the time in each call path: fitrace.folded by default, or stdout for -.\n"
        "A PATH that ends in .json, .otf2 or .folded names the file itself, and implies --to.\n",
    .options = FTR_OPTIONS(FTR_OPTION("to", 't', "FORMAT", "chrome, otf2 or folded"),
                           FTR_OPTION("output", 'o', "PATH", "Where to write")),
    .examples = "fitrace export --to chrome -o trace.json\n"
                "fitrace export --to otf2 -o trace && vampir trace/traces.otf2\n"
                "fitrace export --to folded -o - | flamegraph.pl --countname us >mpi.svg\n",
    .run = export_run,
};
