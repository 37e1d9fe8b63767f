#include "cli/run_aftermath.h"

#include "analyse/shape.h"
#include "base/io.h"
#include "cli/command.h"
#include "read/complete.h"
#include "read/run/run.h"
#include <dirent.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUNDS = 4,
    HEARTBEATS_US = 1500000, /* a journal on a network file system is copied once a second */
    TOLD_RUNS = 3,           /* of a script that starts many jobs */
};

static int by_path(const void *left, const void *right)
{
    return strcmp(((const struct ftr_surveyed *)left)->path,
                  ((const struct ftr_surveyed *)right)->path);
}

static int newest_first(const void *left, const void *right)
{
    const struct ftr_surveyed *a = left, *b = right;
    return (a->changed < b->changed) - (a->changed > b->changed);
}

void ftr_survey_take(struct ftr_survey *survey, const char *runs)
{
    *survey = (struct ftr_survey){.runs = ftr_strdup(runs)};
    FTR_RESERVE(survey->folders, survey->capacity, 1);
    DIR *folder = opendir(runs);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        char *path = ftr_format("%s/%s", runs, entry->d_name);
        char *jobs = ftr_format("%s/" FTR_JOBS_FILE, path);
        struct stat status;
        bool is_run = entry->d_name[0] != '.' && strcmp(entry->d_name, "latest") != 0 &&
                      stat(jobs, &status) == 0;
        free(jobs);
        if (!is_run) {
            free(path);
            continue;
        }
        FTR_RESERVE(survey->folders, survey->capacity, survey->count + 1);
        survey->folders[survey->count++] =
            (struct ftr_surveyed){path, ftr_file_mtime(&status) + (uint64_t)status.st_size};
    }
    if (folder)
        closedir(folder);
    qsort(survey->folders, survey->count, sizeof *survey->folders, by_path);
}

void ftr_survey_free(struct ftr_survey *survey)
{
    for (size_t i = 0; i < survey->count; i++)
        free(survey->folders[i].path);
    free(survey->folders);
    free(survey->runs);
}

struct sweep {
    const char *launch;
    char host[72];
    struct watched {
        bool settled, seen;
        int64_t last_seen;
    } * processes;
    atomic_size_t ours, unsettled, killed;
};

/* Asking after each remote process would take a heartbeat apiece, so all are watched at once. */
static bool may_be_running(struct sweep *sweep, struct watched *watched, struct ftr_reader *reader)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    if (strcmp(process->host, sweep->host) == 0)
        return ftr_reader_is_alive(reader);
    bool changed = !watched->seen || watched->last_seen != process->last_seen;
    watched->seen = true;
    watched->last_seen = process->last_seen;
    return changed;
}

static void settle(const struct ftr_run_process *process, void *context)
{
    struct sweep *sweep = context;
    struct watched *watched = &sweep->processes[process->index];
    if (watched->settled)
        return;
    struct ftr_text problem = {0};
    struct ftr_reader *reader = ftr_run_reader(process, FTR_READ_TAIL, &problem);
    watched->settled = true;
    if (reader) {
        const struct ftr_process *facts = ftr_reader_process(reader);
        struct ftr_value environment = ftr_value_get(facts->start, "environment");
        char *launch = ftr_value_text(ftr_value_get(environment, "FITRACE_LAUNCH"));
        bool ours = launch && strncmp(launch, sweep->launch, strlen(sweep->launch)) == 0;
        free(launch);
        bool is_open = facts->state == FTR_STATE_OPEN;
        sweep->ours += ours;
        watched->settled = !ours || !is_open || !may_be_running(sweep, watched, reader);
        sweep->unsettled += !watched->settled;
        sweep->killed += ours && is_open && watched->settled;
        if (ours && watched->settled && !ftr_complete_yaml(process->path, false, &problem))
            ftr_warn("cannot complete the YAML of %s: %s", process->path,
                     ftr_text_string(&problem));
        ftr_reader_close(reader);
    }
    ftr_text_free(&problem);
}

/* Returns true if any process of the run was started by this launch. */
static bool complete_run(const struct ftr_run *run, const char *launch, bool *any_killed)
{
    struct sweep sweep = {.launch = launch};
    gethostname(sweep.host, sizeof sweep.host - 1);
    sweep.processes = ftr_alloc(run->process_count, sizeof *sweep.processes);
    for (int round = 0; round < ROUNDS && (!round || sweep.unsettled); round++) {
        if (round)
            usleep(HEARTBEATS_US);
        sweep.unsettled = 0;
        ftr_run_each(run, settle, &sweep);
    }
    free(sweep.processes);
    *any_killed = sweep.killed;
    return sweep.ours;
}

static const char *from_here(const char *path)
{
    char *here = getcwd(NULL, 0);
    size_t size = here ? strlen(here) : 0;
    bool inside = size && strncmp(path, here, size) == 0 && path[size] == '/';
    free(here);
    return inside ? path + size + 1 : path;
}

static void tell(const struct ftr_run *run, bool failed)
{
    struct ftr_text gaps = {0};
    if (failed)
        ftr_command_call((char *[]){"diagnose", run->path, NULL});
    else
        ftr_run_describe_gaps(run, "", &gaps);
    if (gaps.size)
        ftr_warn("%.*s", (int)gaps.size - 1, gaps.data);
    ftr_warn("the trace is in %s", from_here(run->path));
    ftr_text_free(&gaps);
}

bool ftr_aftermath(const struct ftr_survey *before, const char *launch, bool failed, bool quiet)
{
    struct ftr_survey after;
    ftr_survey_take(&after, before->runs);
    qsort(after.folders, after.count, sizeof *after.folders, newest_first);
    size_t found = 0;
    for (const struct ftr_surveyed *now = after.folders; now < after.folders + after.count; now++) {
        const struct ftr_surveyed *old =
            bsearch(now, before->folders, before->count, sizeof *now, by_path);
        if (old && old->changed == now->changed)
            continue;
        struct ftr_text ignored = {0};
        struct ftr_run *run = ftr_run_open(now->path, &ignored);
        bool any_killed; /* a script or a launcher may exit with 0 all the same */
        if (run && complete_run(run, launch, &any_killed) && ++found <= TOLD_RUNS && !quiet)
            tell(run, any_killed || (failed && found == 1));
        ftr_run_close(run);
        ftr_text_free(&ignored);
    }
    if (found > TOLD_RUNS && !quiet)
        ftr_warn("%zu earlier runs are in %s", found - TOLD_RUNS, from_here(before->runs));
    ftr_survey_free(&after);
    return found;
}
