#include "record/identity/folder.h"

#include "base/hash.h"
#include "base/options.h"
#include "record/identity/liveness.h"
#include "record/identity/occupant.h"
#include "record/identity/proc.h"
#include "record/identity/turn.h"
#include "record/say.h"
#include "record/settings.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    RECENT_RUNS = 8,        /* of one FITRACE_RUN, where a job may have its entry */
    ANONYMOUS_SECONDS = 30, /* within which the ranks of a job with no id are taken to start */
};

/* What a folder's `.jobs` says about one job. */
struct listing {
    bool has_family, has_world;
    bool has_name; /* the folder was made for this FITRACE_RUN, and not for NAME-2 itself */
    unsigned generation;
    int world, highest_world;
    int64_t entered;
};

static uint64_t name_hash(void)
{
    return ftr_settings.run ? ftr_hash(0, ftr_settings.run, strlen(ftr_settings.run)) : 0;
}

/* A line holds the family, the world, its number, the generation, the time and the name, in hex. */
static struct listing read_listing(const char *run, const struct ftr_job *job)
{
    struct listing listing = {.world = -1, .highest_world = -1};
    struct ftr_text text = {0};
    char *path = ftr_format("%s/" FTR_JOBS_FILE, run);
    ftr_slurp(path, &text);
    for (char *at = text.data, *end; (end = strchr(at, '\n')); at = end + 1) {
        uint64_t family = strtoull(at, &at, 16), world = strtoull(at, &at, 16);
        int number = (int)strtol(at, &at, 16);
        unsigned generation = (unsigned)strtoul(at, &at, 16);
        int64_t entered = strtoll(at, &at, 16);
        listing.has_name |= strtoull(at, &at, 16) == name_hash();
        if (at > end)
            break;
        if (number > listing.highest_world && number < 1 << 30)
            listing.highest_world = number;
        if (family != job->family || generation < listing.generation)
            continue;
        if (generation > listing.generation)
            listing.has_world = false;
        listing.has_family = true;
        listing.generation = generation;
        listing.entered = entered;
        if (world == job->world && number >= 0) {
            listing.has_world = true;
            listing.world = number;
        }
    }
    free(path);
    ftr_text_free(&text);
    return listing;
}

static bool add_entry(const struct ftr_folder *folder, const struct ftr_job *job)
{
    char *path = ftr_format("%s/" FTR_JOBS_FILE, folder->run);
    char *line =
        ftr_format("%016" PRIx64 " %016" PRIx64 " %s%x %x %" PRIx64 " %" PRIx64 "\n", job->family,
                   job->world, folder->world < 0 ? "-" : "", abs(folder->world), folder->generation,
                   (uint64_t)time(NULL), name_hash());
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0600);
    bool written = descriptor >= 0 && ftr_write_quietly(descriptor, line, strlen(line));
    if (descriptor >= 0 && close(descriptor) != 0)
        written = false;
    free(line);
    free(path);
    return written;
}

/* True for "" and for "-2". */
static bool is_suffix(const char *rest)
{
    return !*rest || (*rest == '-' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]);
}

/* The programs of an MPMD job differ, so any name will do that ends in the job's id. */
static bool may_be_ours(const char *name, const struct ftr_job *job)
{
    const char *run = ftr_settings.run;
    if (run)
        return strncmp(name, run, strlen(run)) == 0 && is_suffix(name + strlen(run));
    for (const char *at = name; (at = strchr(at, '-')); at++)
        if (strncmp(at + 1, job->id, strlen(job->id)) == 0 && is_suffix(at + 1 + strlen(job->id)))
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
        if (entry->d_name[0] == '.' || strcmp(entry->d_name, "latest") == 0 ||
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
    for (size_t i = 0, namesakes = 0; i < found.count && namesakes < RECENT_RUNS; i++) {
        struct listing listing = read_listing(found.paths[i], job);
        namesakes += ftr_settings.run && listing.has_name;
        if (listing.has_family && (!chosen || listing.generation > best->generation)) {
            chosen = found.paths[i];
            *best = listing;
        }
    }
    return keep_only(&found, chosen);
}

/* The last run of the name in FITRACE_RUN, or NULL. */
static char *last_namesake(const char *runs, const struct ftr_job *job)
{
    struct candidates found = list_candidates(runs, job);
    char *chosen = NULL;
    for (size_t i = 0; i < found.count && !chosen; i++)
        if (read_listing(found.paths[i], job).has_name)
            chosen = found.paths[i];
    return keep_only(&found, chosen);
}

static char *find_namesake(const char *runs, const struct ftr_job *job)
{
    char *last = last_namesake(runs, job);
    if (last && ftr_run_is_live(last))
        return last;
    free(last);
    return NULL;
}

/* For a spawned world whose launcher does not tell its parent: the running job nearest of kin. */
static char *find_parent(const char *runs)
{
    struct candidates found = list_candidates(runs, NULL);
    char *chosen = NULL;
    int nearest = 0;
    for (size_t i = 0; i < found.count; i++) {
        int kinship = ftr_run_kinship(found.paths[i]);
        if (kinship >= 0 && (!chosen || kinship < nearest)) {
            chosen = found.paths[i];
            nearest = kinship;
        }
    }
    return keep_only(&found, chosen);
}

static char *plain_name(const struct ftr_job *job)
{
    if (ftr_settings.run)
        return ftr_strdup(ftr_settings.run);
    const char *program = program_invocation_short_name;
    program += strspn(program, ".-");
    char *name = ftr_format("%.100s-%s", *program ? program : "program", job->id);
    for (char *at = name; *at; at++)
        if (!isascii(*at) || (!isalnum(*at) && !strchr("._+-", *at)))
            *at = '_';
    return name;
}

static void point_latest_at(const char *runs, const char *run)
{
    char *latest = ftr_format("%s/latest", runs), *link = ftr_format("%s/.latest", run);
    if (symlink(run + strlen(runs) + 1, link) == 0 && rename(link, latest) != 0)
        unlink(link);
    free(link);
    free(latest);
}

/* The newest run of a FITRACE_RUN has the highest suffix, also after older ones were deleted. */
static unsigned next_suffix(const char *runs, const struct ftr_job *job)
{
    if (!ftr_settings.run)
        return 2;
    char *last = last_namesake(runs, job);
    const char *suffix = last ? last + strlen(runs) + 1 + strlen(ftr_settings.run) : "";
    unsigned next = *suffix ? (unsigned)strtoul(suffix + 1, NULL, 10) + 1 : 2;
    free(last);
    return next;
}

static char *make_run(const char *runs, const struct ftr_job *job)
{
    char *name = plain_name(job), *run = ftr_format("%s/%s", runs, name);
    unsigned first = next_suffix(runs, job);
    /* An empty folder of that name was made for this run. */
    bool made = first == 2 && (mkdir(run, 0700) == 0 ||
                               (errno == EEXIST && rmdir(run) == 0 && mkdir(run, 0700) == 0));
    for (unsigned suffix = first; !made && (suffix == first || errno == EEXIST); suffix++) {
        free(run);
        run = ftr_format("%s/%s-%u", runs, name, suffix);
        made = mkdir(run, 0700) == 0;
    }
    free(name);
    if (made) {
        point_latest_at(runs, run);
        return run;
    }
    free(run);
    return NULL;
}

static bool make_folders(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        errno = ENOTDIR;
        return S_ISDIR(status.st_mode);
    }
    char *partial = ftr_strdup(path);
    for (char *at = partial; (at = strchr(at + 1, '/'));) {
        *at = '\0';
        mkdir(partial, 0777);
        *at = '/';
    }
    free(partial);
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

struct request {
    const char *runs;
    const struct ftr_job *job;
    bool ranked;
    unsigned least_generation;
    struct ftr_folder *folder;
    bool is_old; /* the family's last folder is from an earlier use of its id */
};

/* True if the job already has all that it needs. Leaves `folder->run` at the family's last. */
static bool look(void *context)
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

static bool choose_world(struct ftr_folder *folder, const struct ftr_job *job)
{
    folder->world = read_listing(folder->run, job).highest_world + 1;
    if (job->spawned && !folder->world)
        folder->world = job->spawn_number ? job->spawn_number : 1;
    if (!folder->world)
        return true;
    char *path = ftr_format("%s/world-%d", folder->run, folder->world);
    bool made = mkdir(path, 0700) == 0 || errno == EEXIST;
    free(path);
    return made;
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
    if (!folder->run && ftr_settings.run)
        folder->run = find_namesake(request->runs, job);
    else if (!folder->run && job->spawned && !request->is_old)
        folder->run = find_parent(request->runs);
    if (!folder->run)
        folder->run = make_run(request->runs, job);
    folder->world = -1;
    folder->is_first = true;
    return folder->run && (!request->ranked || choose_world(folder, job)) && add_entry(folder, job);
}

bool ftr_folder_enter(const char *runs, const struct ftr_job *job, bool ranked,
                      unsigned least_generation, struct ftr_folder *folder)
{
    *folder = (struct ftr_folder){0};
    struct request request = {runs, job, ranked, least_generation, folder, false};
    if (!make_folders(runs))
        return false;
    if (!ftr_turn_take(runs, look, &request) || look(&request) || enter(&request))
        return true;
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
    char *link = ftr_format("%s/latest", latest);
    if (access(link, F_OK) != 0 && errno == ENOENT)
        unlink(link);
    free(link);
    free(latest);
    free(jobs);
}
