#include "record/placement/folder.h"

#include "base/runs.h"
#include "base/settings/options.h"
#include "record/placement/liveness.h"
#include "record/placement/runs_lock.h"
#include "record/runtime/settings.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    RECENT_RUNS = 8,        /* of one FITRACE_RUN, where a job may have its entry */
    ANONYMOUS_SECONDS = 30, /* within which the ranks of a job with no id are taken to start */
    MOST_WORLDS = 1 << 30,
    WORLD_ATTEMPTS = 1000,
};

/* What a folder's `.jobs` says about one job. */
struct listing {
    bool has_family, has_world;
    bool has_name; /* the folder was made for this FITRACE_RUN, and not for NAME-2 itself */
    unsigned generation;
    int world, highest_world;
    int64_t entered;
};

/* Processes that went ahead without the lock may have entered one world twice, or one number for
 * two worlds. The earlier entry counts. */
static struct listing read_listing(const char *run, const struct ftr_job *job)
{
    struct listing listing = {.world = -1, .highest_world = -1};
    struct ftr_job_entries entries = ftr_jobs_read(run);
    for (size_t i = 0; i < entries.count; i++) {
        const struct ftr_job_entry *entry = &entries.items[i];
        listing.has_name |= entry->name == ftr_run_name_hash(ftr_settings.run);
        bool is_new_number = entry->number > listing.highest_world && entry->number < MOST_WORLDS;
        if (is_new_number)
            listing.highest_world = entry->number;
        if (entry->family != job->family || entry->generation < listing.generation)
            continue;
        if (entry->generation > listing.generation)
            listing.has_world = false;
        listing.has_family = true;
        listing.generation = entry->generation;
        listing.entered = entry->entered;
        if (entry->world == job->world && is_new_number && !listing.has_world) {
            listing.has_world = true;
            listing.world = entry->number;
        }
    }
    free(entries.items);
    return listing;
}

static struct ftr_job_entry entry_for(const struct ftr_folder *folder, const struct ftr_job *job)
{
    return (struct ftr_job_entry){.family = job->family,
                                  .world = job->world,
                                  .number = folder->world,
                                  .generation = folder->generation,
                                  .entered = time(NULL),
                                  .name = ftr_run_name_hash(ftr_settings.run)};
}

/* The programs of an MPMD job differ, so any name will do that ends in the job's id. */
static bool may_be_ours(const char *name, const struct ftr_job *job)
{
    const char *run = ftr_settings.run;
    if (run)
        return strncmp(name, run, strlen(run)) == 0 && ftr_is_run_suffix(name + strlen(run));
    for (const char *at = name; (at = strchr(at, '-')); at++)
        if (strncmp(at + 1, job->id, strlen(job->id)) == 0 &&
            ftr_is_run_suffix(at + 1 + strlen(job->id)))
            return true;
    return false;
}

struct candidates {
    char **paths; /* the highest suffix first */
    size_t count, capacity;
};

static int newest_first(const void *left, const void *right)
{
    return strverscmp(*(char *const *)right, *(char *const *)left);
}

/* All runs if `job` is NULL. */
static struct candidates list_candidates(const char *runs, const struct ftr_job *job)
{
    struct candidates found = {0};
    DIR *folder = opendir(runs);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.' || strcmp(entry->d_name, FTR_LATEST) == 0 ||
            (job && !may_be_ours(entry->d_name, job)))
            continue;
        FTR_RESERVE(found.paths, found.capacity, found.count + 1);
        found.paths[found.count++] = ftr_format("%s/%s", runs, entry->d_name);
    }
    if (folder)
        closedir(folder);
    if (found.count)
        qsort(found.paths, found.count, sizeof *found.paths, newest_first);
    return found;
}

/* Frees them all but the chosen one, which may be NULL. */
static char *keep_only(struct candidates *candidates, char *chosen)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->paths[i] != chosen)
            free(candidates->paths[i]);
    free(candidates->paths);
    return chosen;
}

/* The newest folder that lists the job's family, or NULL. */
static char *find_family(const char *runs, const struct ftr_job *job, struct listing *best)
{
    /* A spawned world may have joined a folder that bears its parent's id. */
    struct candidates found = list_candidates(runs, job->spawned && !ftr_settings.run ? NULL : job);
    char *chosen = NULL;
    for (size_t i = 0, same_name = 0; i < found.count && same_name < RECENT_RUNS; i++) {
        struct listing listing = read_listing(found.paths[i], job);
        same_name += ftr_settings.run && listing.has_name;
        if (listing.has_family && (!chosen || listing.generation > best->generation)) {
            chosen = found.paths[i];
            *best = listing;
        }
    }
    return keep_only(&found, chosen);
}

/* True if the run was made for the same job, or has its FITRACE_RUN and goes on. */
static bool may_join(const char *run, const struct ftr_job_entry *own)
{
    struct ftr_job_entries entries = ftr_jobs_read(run);
    struct ftr_job_entry first = entries.count ? *entries.items : (struct ftr_job_entry){0};
    free(entries.items);
    if (first.family == own->family && first.generation == own->generation)
        return true;
    return own->name && first.name == own->name && first.family &&
           (ftr_run_is_starting(run, first.entered) || ftr_run_is_live(run));
}

static char *find_same_name(const char *runs, const struct ftr_job_entry *own)
{
    unsigned suffix = ftr_run_last_suffix(runs, ftr_settings.run, true);
    char *last = suffix ? ftr_run_path(runs, ftr_settings.run, suffix) : NULL;
    if (last && may_join(last, own))
        return last;
    free(last);
    return NULL;
}

/* For a spawned world whose launcher does not name its parent: the running job that is closest in
 * the tree of processes. */
static char *find_parent(const char *runs)
{
    struct candidates found = list_candidates(runs, NULL);
    char *chosen = NULL;
    int nearest = 0;
    for (size_t i = 0; i < found.count; i++) {
        int distance = ftr_run_process_distance(found.paths[i]);
        if (distance >= 0 && (!chosen || distance < nearest)) {
            chosen = found.paths[i];
            nearest = distance;
        }
    }
    return keep_only(&found, chosen);
}

/* The newest run of a FITRACE_RUN has the highest suffix, also after older ones were deleted. */
static char *find_or_make_named(const char *runs, const struct ftr_job_entry *own)
{
    /* This is read first, so that a run which another process makes meanwhile is not passed. */
    unsigned next = ftr_run_last_suffix(runs, ftr_settings.run, false) + 1;
    char *run = find_same_name(runs, own);
    return run ? run : ftr_run_make(runs, ftr_settings.run, next, own, may_join);
}

static char *make_unnamed(const char *runs, const struct ftr_job *job,
                          const struct ftr_job_entry *own)
{
    char *name = ftr_run_default_name(program_invocation_short_name, job->id);
    char *run = ftr_run_make(runs, name, 1, own, may_join);
    free(name);
    return run;
}

struct request {
    const char *runs;
    const struct ftr_job *job;
    bool ranked;
    unsigned least_generation;
    struct ftr_folder *folder;
    bool is_old; /* the family's last folder is from an earlier use of its id */
};

/* True if the run's folder and the job's entry exist already. Sets `folder->run` to the newest
 * folder that lists the job's family. */
static bool find_entry(void *context)
{
    struct request *request = context;
    struct ftr_folder *folder = request->folder;
    struct listing listing = {.world = -1};
    free(folder->run);
    folder->run = find_family(request->runs, request->job, &listing);
    folder->generation = listing.generation;
    folder->world = listing.world;
    request->is_old = folder->run && (listing.generation < request->least_generation ||
                                      (request->job->anonymous &&
                                       time(NULL) - listing.entered > ANONYMOUS_SECONDS &&
                                       !ftr_run_is_live(folder->run)));
    return folder->run && !request->is_old && (listing.has_world || !request->ranked);
}

static bool make_world_folder(const struct ftr_folder *folder)
{
    char *path = ftr_format("%s/world-%d", folder->run, folder->world);
    bool made = mkdir(path, 0700) == 0 || errno == EEXIST;
    free(path);
    return made;
}

/* Appends an entry for the job, and with `ranked` for its world, and tries again until the run's
 * list shows that the entry counts. */
static bool list_job(struct ftr_folder *folder, const struct ftr_job *job, bool ranked)
{
    for (int attempt = 0; attempt < WORLD_ATTEMPTS; attempt++) {
        struct listing listing = read_listing(folder->run, job);
        if (listing.has_family && listing.generation >= folder->generation &&
            (listing.has_world || !ranked)) {
            folder->generation = listing.generation;
            folder->world = ranked ? listing.world : -1;
            return true;
        }
        folder->world = ranked ? listing.highest_world + 1 : -1;
        if (job->spawned && !folder->world)
            folder->world = job->spawn_number ? job->spawn_number : 1;
        struct ftr_job_entry entry = entry_for(folder, job);
        if ((folder->world > 0 && !make_world_folder(folder)) ||
            !ftr_jobs_append(folder->run, &entry))
            return false;
    }
    errno = EBUSY;
    return false;
}

static bool enter(struct request *request)
{
    struct ftr_folder *folder = request->folder;
    const struct ftr_job *job = request->job;
    if (request->is_old) {
        free(folder->run);
        folder->run = NULL;
        folder->generation++;
    }
    folder->world = -1;
    folder->is_first = true;
    struct ftr_job_entry own = entry_for(folder, job);
    if (!folder->run && !ftr_settings.run && job->spawned && !request->is_old)
        folder->run = find_parent(request->runs);
    if (!folder->run) {
        folder->run = ftr_settings.run ? find_or_make_named(request->runs, &own)
                                       : make_unnamed(request->runs, job, &own);
        if (!folder->run)
            return false;
        ftr_runs_point_latest(request->runs, strrchr(folder->run, '/') + 1);
    }
    return list_job(folder, job, request->ranked);
}

bool ftr_folder_enter(const char *runs, const struct ftr_job *job, bool ranked,
                      unsigned least_generation, struct ftr_folder *folder)
{
    *folder = (struct ftr_folder){0};
    struct request request = {runs, job, ranked, least_generation, folder, false};
    if (!ftr_runs_make(runs))
        return false;
    if (!ftr_runs_lock(runs, find_entry, &request) || find_entry(&request) || enter(&request)) {
        /* Each rank may have a `fitrace run` of its own, which starts after the run was made. */
        if (getenv("FITRACE_LAUNCH") && ftr_runs_is_starting(runs))
            ftr_runs_point_latest(runs, strrchr(folder->run, '/') + 1);
        return true;
    }
    int error = errno;
    if (folder->run)
        ftr_folder_remove_if_empty(folder->run);
    free(folder->run);
    folder->run = NULL;
    errno = error;
    return false;
}

void ftr_folder_remove_if_empty(const char *run)
{
    struct candidates files = list_candidates(run, NULL);
    keep_only(&files, NULL);
    if (files.count)
        return;
    char *jobs = ftr_format("%s/" FTR_JOBS_FILE, run), *latest = ftr_strdup(run);
    unlink(jobs);
    rmdir(run);
    *strrchr(latest, '/') = '\0';
    char *link = ftr_format("%s/" FTR_LATEST, latest);
    if (access(link, F_OK) != 0 && errno == ENOENT)
        unlink(link);
    free(link);
    free(latest);
    free(jobs);
}
