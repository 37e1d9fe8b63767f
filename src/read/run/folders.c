#include "read/run/folders.h"

#include "base/find.h"
#include "base/io.h"
#include "base/runs.h"
#include "base/settings/options.h"
#include "format/layout.h"
#include "read/run/names.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_VISITS = 50000, /* so that a home folder given by mistake is refused quickly */
    COMPARED_JOBS = 1024,
};

static void add_path(struct ftr_paths *paths, char *path)
{
    FTR_RESERVE(paths->items, paths->capacity, paths->count + 1);
    paths->items[paths->count++] = path;
}

void ftr_paths_free(struct ftr_paths *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
    *paths = (struct ftr_paths){0};
}

bool ftr_is_world_folder(const char *name)
{
    return strncmp(name, "world-", 6) == 0 && name[6] && !name[6 + strspn(name + 6, "0123456789")];
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Lists what is not hidden. Any list may be NULL. */
static void list(const char *folder, struct ftr_paths *journals, struct ftr_paths *worlds,
                 struct ftr_paths *others)
{
    DIR *stream = opendir(folder);
    for (struct dirent *entry; stream && (entry = readdir(stream));) {
        bool may_be_folder = entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN;
        struct ftr_paths *kind = ftr_ends_with(entry->d_name, FTR_JOURNAL_SUFFIX) ? journals
                                 : ftr_is_world_folder(entry->d_name)             ? worlds
                                 : may_be_folder                                  ? others
                                                                                  : NULL;
        if (kind && entry->d_name[0] != '.')
            add_path(kind, ftr_format("%s/%s", folder, entry->d_name));
    }
    if (stream)
        closedir(stream);
}

static int by_name(const void *left, const void *right)
{
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

struct ftr_paths ftr_folder_journals(const char *folder)
{
    struct ftr_paths journals = {0}, worlds = {0};
    list(folder, &journals, &worlds, NULL);
    for (size_t i = 0; i < worlds.count; i++)
        list(worlds.items[i], &journals, NULL, NULL);
    ftr_paths_free(&worlds);
    if (journals.count)
        qsort(journals.items, journals.count, sizeof *journals.items, by_name);
    return journals;
}

/* When its first journal began, which survives copying; 0 if it has none. */
static int64_t folder_start(const char *folder)
{
    struct ftr_paths journals = ftr_folder_journals(folder);
    struct ftr_header header;
    int file = journals.count ? open(journals.items[0], O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    int64_t start = journals.count > 0;
    if (file >= 0 && ftr_read_at(file, &header, sizeof header, 0) == sizeof header &&
        header.first.wall_ns > 0)
        start = header.first.wall_ns;
    if (file >= 0)
        close(file);
    ftr_paths_free(&journals);
    return start;
}

struct dated {
    char *path;
    int64_t start;
};

static int newest_first(const void *left, const void *right)
{
    const struct dated *a = left, *b = right;
    return a->start != b->start ? (a->start < b->start) - (a->start > b->start)
                                : strverscmp(a->path, b->path);
}

struct ftr_paths ftr_folders_below(const char *folder, int depth)
{
    struct ftr_paths all = {0}, found = {0};
    list(folder, NULL, NULL, &all);
    size_t done = 0;
    while (--depth > 0)
        for (size_t end = all.count; done < end && all.count < MAX_VISITS; done++)
            list(all.items[done], NULL, NULL, &all);
    struct dated *dated = ftr_alloc(all.count, sizeof *dated);
    for (size_t i = 0; i < all.count; i++)
        dated[i] = (struct dated){all.items[i], folder_start(all.items[i])};
    qsort(dated, all.count, sizeof *dated, newest_first);
    for (size_t i = 0; i < all.count && dated[i].start; i++)
        add_path(&found, ftr_strdup(dated[i].path));
    free(dated);
    ftr_paths_free(&all);
    return found;
}

bool ftr_folder_lists_jobs(const char *folder)
{
    struct ftr_job_entries jobs = ftr_jobs_read(folder);
    free(jobs.items);
    return jobs.count;
}

bool ftr_folders_share_job(const char *one, const char *other)
{
    struct ftr_job_entries left = ftr_jobs_read(one), right = ftr_jobs_read(other);
    bool shared = false;
    for (size_t i = 0; i < left.count && i < COMPARED_JOBS; i++)
        for (size_t j = 0; j < right.count && j < COMPARED_JOBS; j++)
            shared |= left.items[i].family == right.items[j].family &&
                      left.items[i].generation == right.items[j].generation;
    free(left.items);
    free(right.items);
    return shared;
}

/* Replaces the folder by one inside it, if that exists. */
static void descend(char **folder, const char *name)
{
    char *inner = ftr_format("%s/%s", *folder, name);
    struct ftr_paths journals = ftr_folder_journals(*folder);
    bool descends = !journals.count && is_folder(inner);
    free(descends ? *folder : inner);
    if (descends)
        *folder = inner;
    ftr_paths_free(&journals);
}

static void explain_absence(const char *path, bool typed, int error, struct ftr_text *problem)
{
    ftr_text_put(problem, typed || error != ENOENT ? "cannot read " : "no run in ");
    ftr_text_printable(problem, path, strlen(path));
    ftr_text_printf(problem, ": %s. ", strerror(error));
    if (error == EACCES)
        ftr_text_put(problem, "Only its owner can read a run; ask for a copy of the folder");
    else if (typed)
        ftr_text_put(problem, "Give a run's folder, or the folder that holds runs");
    else
        ftr_text_put(problem, "Trace a job with `fitrace run mpirun ...`, or give a run's folder");
}

static bool is_trace_file(const char *path)
{
    return ftr_ends_with(path, FTR_JOURNAL_SUFFIX) || ftr_ends_with(path, FTR_YAML_SUFFIX);
}

/* False for a program, or a folder of sources, that only has a run's name. */
static bool holds_run(const char *path)
{
    if (!is_folder(path))
        return is_trace_file(path) && access(path, F_OK) == 0;
    struct ftr_paths below = ftr_folders_below(path, FTR_GATHERED_DEPTH);
    bool holds = below.count || folder_start(path) || ftr_folder_lists_jobs(path);
    ftr_paths_free(&below);
    return holds;
}

static char *find_path(const char *where)
{
    char *runs = ftr_runs_folder(getenv("FITRACE_DIR"), NULL);
    if (!where)
        return runs;
    char *named = *where && *where != '.' && *where != '/' ? ftr_run_named(runs, where) : NULL;
    if (!named && strcmp(where, FTR_LATEST) == 0 && access(where, F_OK) != 0)
        return runs;
    free(runs);
    if (named && !holds_run(where))
        return named;
    free(named);
    return ftr_strdup(where);
}

static void explain_start(const char *runs, struct ftr_text *problem)
{
    ftr_text_put(problem, "the last `fitrace run` in ");
    ftr_text_printable(problem, runs, strlen(runs));
    ftr_text_put(problem, " has no trace: it has made no MPI or libfabric call yet, or was killed "
                          "before the first. To read an earlier run, give its name");
}

char *ftr_folder_resolve(const char *where, struct ftr_text *problem)
{
    char *path = find_path(where), *folder = realpath(path, NULL);
    if (folder && !is_folder(folder)) {
        bool ours = is_trace_file(folder);
        *strrchr(folder, '/') = '\0';
        if (!ours) {
            free(folder);
            folder = NULL;
            errno = ENOTDIR;
        }
    }
    char *resolved = NULL;
    bool starting = false;
    if (folder && access(folder, R_OK | X_OK) == 0) {
        if (ftr_is_world_folder(strrchr(folder, '/') + 1))
            *strrchr(folder, '/') = '\0';
        descend(&folder, FTR_DEFAULT_DIR);
        starting = ftr_runs_is_starting(folder);
        descend(&folder, FTR_LATEST);
        if (!starting && access(folder, R_OK | X_OK) == 0)
            resolved = realpath(folder, NULL);
    }
    if (problem && starting)
        explain_start(folder, problem);
    else if (problem && !resolved)
        explain_absence(path, where, errno, problem);
    free(folder);
    free(path);
    return resolved;
}
