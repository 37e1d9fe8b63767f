#include "base/runs.h"

#include "base/hash.h"
#include "base/settings/options.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_NAME = 200,
    MOST_ENTRIES = 1 << 20,
    LINE_SIZE = 128,
};

static int open_jobs(const char *run, int flags)
{
    char *path = ftr_format("%s/" FTR_JOBS_FILE, run);
    int descriptor = open(path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600), error = errno;
    free(path);
    errno = error;
    return descriptor;
}

/* A line holds the entry's fields in their order, in hex. */
struct ftr_job_entries ftr_jobs_read(const char *run)
{
    struct ftr_job_entries entries = {0};
    int descriptor = open_jobs(run, O_RDONLY);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "r") : NULL;
    char line[LINE_SIZE];
    while (file && entries.count < MOST_ENTRIES && fgets(line, sizeof line, file) &&
           strchr(line, '\n')) {
        FTR_RESERVE(entries.items, entries.capacity, entries.count + 1);
        struct ftr_job_entry *entry = &entries.items[entries.count++];
        char *at = line;
        entry->family = strtoull(at, &at, 16);
        entry->world = strtoull(at, &at, 16);
        entry->number = (int)strtol(at, &at, 16);
        entry->generation = (unsigned)strtoul(at, &at, 16);
        entry->entered = strtoll(at, &at, 16);
        entry->name = strtoull(at, &at, 16);
    }
    if (file)
        fclose(file);
    else if (descriptor >= 0)
        close(descriptor);
    return entries;
}

/* A write that begins at the limit on a file's size would raise SIGXFSZ. */
static bool has_room(int descriptor, size_t size)
{
    struct rlimit limit;
    struct stat status;
    errno = EFBIG;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && fstat(descriptor, &status) == 0 &&
           (uint64_t)status.st_size + size <= limit.rlim_cur;
}

bool ftr_jobs_append(const char *run, const struct ftr_job_entry *entry)
{
    char line[LINE_SIZE];
    size_t size = (size_t)snprintf(
        line, sizeof line, "%016" PRIx64 " %016" PRIx64 " %s%x %x %" PRIx64 " %" PRIx64 "\n",
        entry->family, entry->world, entry->number < 0 ? "-" : "", abs(entry->number),
        entry->generation, (uint64_t)entry->entered, entry->name);
    int descriptor = open_jobs(run, O_WRONLY | O_CREAT | O_APPEND);
    if (descriptor < 0)
        return false;
    bool written = has_room(descriptor, size) && write(descriptor, line, size) == (ssize_t)size;
    return close(descriptor) == 0 && written;
}

bool ftr_is_run_name(const char *value)
{
    struct ftr_span name = ftr_trim(value);
    return name.size && name.size <= LONGEST_NAME && *name.at != '.' && !strchr(value, '/') &&
           !ftr_is_word(value, FTR_LATEST);
}

uint64_t ftr_run_name_hash(const char *name)
{
    return name ? ftr_hash(0, name, strlen(name)) : 0;
}

char *ftr_run_default_name(const char *program, const char *job)
{
    program += strspn(program, ".-");
    char *name = ftr_format("%.100s-%s", *program ? program : "program", job);
    for (char *at = name; *at; at++)
        if (!isascii(*at) || (!isalnum(*at) && !strchr("._+-", *at)))
            *at = '_';
    return name;
}

bool ftr_is_run_suffix(const char *rest)
{
    return !*rest || (*rest == '-' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]);
}

char *ftr_run_path(const char *runs, const char *name, unsigned suffix)
{
    return suffix > 1 ? ftr_format("%s/%s-%u", runs, name, suffix)
                      : ftr_format("%s/%s", runs, name);
}

/* NAME-2 may also be a name in its own right. */
static bool was_named(const char *runs, const char *name, unsigned suffix, bool with_jobs)
{
    char *run = ftr_run_path(runs, name, suffix);
    struct ftr_job_entries entries = ftr_jobs_read(run);
    bool named = false;
    for (size_t i = 0; i < entries.count; i++)
        named |= entries.items[i].name == ftr_run_name_hash(name) &&
                 (entries.items[i].family || !with_jobs);
    free(entries.items);
    free(run);
    return named;
}

static int highest_first(const void *left, const void *right)
{
    unsigned one = *(const unsigned *)left, other = *(const unsigned *)right;
    return (one < other) - (one > other);
}

unsigned ftr_run_last_suffix(const char *runs, const char *name, bool with_jobs)
{
    unsigned *suffixes = NULL, last = 0;
    size_t count = 0, capacity = 0, size = strlen(name);
    DIR *folder = opendir(runs);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, name, size) != 0 || !ftr_is_run_suffix(entry->d_name + size))
            continue;
        const char *rest = entry->d_name + size;
        FTR_RESERVE(suffixes, capacity, count + 1);
        suffixes[count++] = *rest ? (unsigned)strtoul(rest + 1, NULL, 10) : 1;
    }
    if (folder)
        closedir(folder);
    if (count)
        qsort(suffixes, count, sizeof *suffixes, highest_first);
    for (size_t i = 0; i < count && !last; i++)
        last = was_named(runs, name, suffixes[i], with_jobs) ? suffixes[i] : 0;
    free(suffixes);
    return last;
}

bool ftr_runs_make(const char *runs)
{
    struct stat status;
    if (stat(runs, &status) == 0) {
        errno = ENOTDIR;
        return S_ISDIR(status.st_mode);
    }
    char *partial = ftr_strdup(runs);
    for (char *at = partial; (at = strchr(at + 1, '/'));) {
        *at = '\0';
        mkdir(partial, 0777);
        *at = '/';
    }
    free(partial);
    return mkdir(runs, 0700) == 0 || errno == EEXIST;
}

static void remove_draft(const char *draft)
{
    int error = errno;
    char *jobs = ftr_format("%s/" FTR_JOBS_FILE, draft);
    unlink(jobs);
    rmdir(draft);
    free(jobs);
    errno = error;
}

char *ftr_run_make(const char *runs, const char *name, unsigned suffix,
                   const struct ftr_job_entry *entry,
                   bool (*may_join)(const char *run, const struct ftr_job_entry *entry))
{
    char *draft = ftr_format("%s/.new-XXXXXX", runs), *run = NULL;
    bool drafted = mkdtemp(draft), renamed = false;
    for (bool goes_on = drafted && ftr_jobs_append(draft, entry); goes_on && !run; suffix++) {
        run = ftr_run_path(runs, name, suffix);
        /* This replaces an empty folder, which was made for this run, and nothing else. */
        renamed = rename(draft, run) == 0;
        int error = errno;
        goes_on = renamed || access(run, F_OK) == 0 || error == ENOTDIR;
        if (!goes_on || !(renamed || (may_join && may_join(run, entry)))) {
            free(run);
            run = NULL;
        }
        errno = error;
    }
    if (drafted && !renamed)
        remove_draft(draft);
    free(draft);
    return run;
}

void ftr_runs_point_latest(const char *runs, const char *name)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char *latest = ftr_format("%s/" FTR_LATEST, runs);
    char *draft = ftr_format("%s/." FTR_LATEST "-%d-%ld", runs, getpid(), now.tv_nsec);
    if (symlink(name, draft) == 0 && rename(draft, latest) != 0)
        unlink(draft);
    free(draft);
    free(latest);
}

bool ftr_runs_is_starting(const char *runs)
{
    char *latest = ftr_format("%s/" FTR_LATEST, runs), target[sizeof FTR_STARTING + 1] = "";
    bool starting =
        readlink(latest, target, sizeof target - 1) > 0 && strcmp(target, FTR_STARTING) == 0;
    free(latest);
    return starting;
}
