#include "cli/commands/runs/survey.h"

#include "base/intmap.h"
#include "base/io.h"
#include "base/runs.h"
#include "base/settings/options.h"
#include "cli/terminal.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

static const int64_t SECOND_NS = 1000000000;
/* A batch system may suspend a job, and a file server may be away, for hours. */
static const int64_t SUSPENDED_SECONDS = 86400;
static const int64_t LAG_SECONDS = 2; /* of a killed process's last heartbeat */

struct tally {
    struct ftr_intmap world_sizes;
    int64_t least_silence_ns; /* of the processes of which this host cannot tell */
    bool has_lost_rank;
};

static bool is_recent(int64_t seconds)
{
    return seconds > time(NULL) - FTR_CLOCK_SKEW_SECONDS;
}

static void count_rank(struct ftr_surveyed_run *run, struct tally *tally,
                       const struct ftr_header *header)
{
    int64_t *size = ftr_intmap_obtain(&tally->world_sizes, (uint64_t)header->world, sizeof *size);
    int64_t least = MAX(header->world_size, (int64_t)header->rank + 1);
    run->ranks += (uint64_t)MAX(least - *size, 0);
    *size = MAX(least, *size);
}

static void add_journal(struct ftr_surveyed_run *run, struct tally *tally,
                        const struct ftr_run_file *file)
{
    char *path = ftr_format("%s/%s/%s", run->path, run->files.folders[file->folder], file->name);
    struct ftr_life_signs signs;
    if (!ftr_life_signs_read(path, &signs)) { /* it has no header yet, or was just renamed */
        if (is_recent(file->changed))
            run->activity = MAX(run->activity, FTR_STARTS);
        free(path);
        return;
    }
    const struct ftr_header *header = &signs.header;
    int64_t last_seen = MAX(header->first.wall_ns, ftr_heartbeat_of(header).wall_ns);
    run->start_ns = MIN(run->start_ns, MAX(header->first.wall_ns, 0));
    run->last_seen_ns = MAX(run->last_seen_ns, last_seen);
    FTR_RESERVE(run->journals, run->journal_capacity, run->journal_count + 1);
    run->journals[run->journal_count++] =
        (struct ftr_surveyed_journal){path, header->rank, header->state, last_seen};
    if (header->rank >= 0)
        count_rank(run, tally, header);
    if (signs.life == FTR_LIFE_RUNS || signs.life == FTR_LIFE_QUIET)
        run->activity = FTR_RUNS;
    else if (signs.life == FTR_LIFE_GONE)
        tally->has_lost_rank |= header->rank >= 0;
    else
        tally->least_silence_ns = MIN(tally->least_silence_ns, signs.age_ns - signs.lag_ns);
}

/* A job enters the list before it makes its first journal. */
static void add_jobs(struct ftr_surveyed_run *run)
{
    struct ftr_job_entries jobs = ftr_jobs_read(run->path);
    for (size_t i = 0; i < jobs.count; i++) {
        int64_t entered = MIN(MAX(jobs.items[i].entered, 0), INT64_MAX / SECOND_NS);
        bool has_begun =
            run->journal_count && entered <= run->last_seen_ns / SECOND_NS + LAG_SECONDS;
        if (jobs.items[i].family && !has_begun && is_recent(entered))
            run->activity = MAX(run->activity, FTR_STARTS);
        if (!run->journal_count) {
            run->start_ns = MIN(run->start_ns, entered * SECOND_NS);
            run->last_seen_ns = MAX(run->last_seen_ns, entered * SECOND_NS);
        }
    }
    free(jobs.items);
}

bool ftr_survey_run(const char *path, struct ftr_surveyed_run *run)
{
    *run = (struct ftr_surveyed_run){.files = ftr_run_files_find(path), .start_ns = INT64_MAX};
    if (!run->files.count) {
        ftr_run_files_free(&run->files);
        return false;
    }
    struct tally tally = {.least_silence_ns = INT64_MAX};
    run->path = ftr_strdup(path);
    run->name = basename(run->path);
    run->launches = ftr_launches_read(path);
    for (size_t i = 0; i < run->files.count; i++)
        if (run->files.all[i].is_journal)
            add_journal(run, &tally, &run->files.all[i]);
    add_jobs(run);
    if (!run->journal_count && run->launches.count)
        run->start_ns = MAX(run->launches.items->start_wall_ns, 0);
    if (run->start_ns == INT64_MAX)
        run->start_ns = run->last_seen_ns = run->files.all->changed * SECOND_NS;
    int64_t patience = tally.has_lost_rank ? FTR_CLOCK_SKEW_SECONDS : SUSPENDED_SECONDS;
    if (tally.least_silence_ns < patience * SECOND_NS)
        run->activity = MAX(run->activity, FTR_UNHEARD);
    ftr_intmap_clear(&tally.world_sizes, free);
    return true;
}

void ftr_surveyed_run_free(struct ftr_surveyed_run *run)
{
    for (size_t i = 0; i < run->journal_count; i++)
        free(run->journals[i].path);
    free(run->journals);
    ftr_launches_free(&run->launches);
    ftr_run_files_free(&run->files);
    free(run->path);
}

static bool add_run(struct ftr_survey *survey, const char *path)
{
    FTR_RESERVE(survey->runs, survey->capacity, survey->count + 1);
    bool is_run = ftr_survey_run(path, &survey->runs[survey->count]);
    survey->count += is_run;
    return is_run;
}

static int oldest_first(const void *left, const void *right)
{
    const struct ftr_surveyed_run *a = left, *b = right;
    return a->start_ns != b->start_ns ? (a->start_ns > b->start_ns) - (a->start_ns < b->start_ns)
                                      : strverscmp(a->name, b->name);
}

static char *find_folder(const char *where)
{
    if (!where)
        return ftr_runs_folder(getenv("FITRACE_DIR"), NULL);
    struct stat status;
    char *inner = ftr_format("%s/" FTR_DEFAULT_DIR, where);
    if (*where && lstat(inner, &status) == 0 && S_ISDIR(status.st_mode))
        return inner;
    free(inner);
    return ftr_strdup(where);
}

struct ftr_survey ftr_survey_runs(const char *where)
{
    struct ftr_survey survey = {.folder = find_folder(where)};
    DIR *stream = opendir(survey.folder);
    if (!stream && (where || errno != ENOENT))
        ftr_fail("cannot read %s: %s. Give the folder that holds runs", survey.folder,
                 strerror(errno));
    if (!stream)
        return survey;
    char *real = realpath(survey.folder, NULL);
    survey.is_one_run = real && add_run(&survey, real);
    for (struct dirent *entry; !survey.is_one_run && (entry = readdir(stream));) {
        char *path = ftr_format("%s/%s", survey.folder, entry->d_name);
        if (entry->d_name[0] != '.')
            add_run(&survey, path);
        free(path);
    }
    closedir(stream);
    free(real);
    if (survey.count)
        qsort(survey.runs, survey.count, sizeof *survey.runs, oldest_first);
    return survey;
}

void ftr_survey_free(struct ftr_survey *survey)
{
    for (size_t i = 0; i < survey->count; i++)
        ftr_surveyed_run_free(&survey->runs[i]);
    free(survey->runs);
    free(survey->folder);
}
