#include "read/run/folders.h"

#include "base/io.h"
#include "base/options.h"
#include "format/layout.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_VISITS = 50000, /* so that a home folder given by mistake is refused quickly */
};

void ftr_paths_add(struct ftr_paths *paths, char *path)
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

static bool ends_with(const char *text, const char *suffix)
{
    size_t size = strlen(text);
    return size > strlen(suffix) && strcmp(text + size - strlen(suffix), suffix) == 0;
}

static bool is_world(const char *name)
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
        struct ftr_paths *kind = ends_with(entry->d_name, FTR_JOURNAL_SUFFIX) ? journals
                                 : is_world(entry->d_name)                    ? worlds
                                 : may_be_folder                              ? others
                                                                              : NULL;
        if (kind && entry->d_name[0] != '.')
            ftr_paths_add(kind, ftr_format("%s/%s", folder, entry->d_name));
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
static int64_t folder_age(const char *folder)
{
    struct ftr_paths journals = ftr_folder_journals(folder);
    struct ftr_header header;
    int file = journals.count ? open(journals.items[0], O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    int64_t age = journals.count > 0;
    if (file >= 0 && ftr_read_at(file, &header, sizeof header, 0) == sizeof header &&
        header.first.wall_ns > 0)
        age = header.first.wall_ns;
    if (file >= 0)
        close(file);
    ftr_paths_free(&journals);
    return age;
}

struct dated {
    char *path;
    int64_t age;
};

static int newest_first(const void *left, const void *right)
{
    const struct dated *a = left, *b = right;
    return a->age != b->age ? (a->age < b->age) - (a->age > b->age) : strverscmp(a->path, b->path);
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
        dated[i] = (struct dated){all.items[i], folder_age(all.items[i])};
    qsort(dated, all.count, sizeof *dated, newest_first);
    for (size_t i = 0; i < all.count && dated[i].age; i++)
        ftr_paths_add(&found, ftr_strdup(dated[i].path));
    free(dated);
    ftr_paths_free(&all);
    return found;
}

/* Each line's first and fourth word: the job, and how often its id had been used. */
static struct ftr_paths read_jobs(const char *folder)
{
    struct ftr_paths jobs = {0};
    char *path = ftr_format("%s/" FTR_JOBS_FILE, folder);
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    char line[128], family[20], generation[20];
    while (file && jobs.count < 1024 && fgets(line, sizeof line, file))
        if (sscanf(line, "%19s %*s %*s %19s", family, generation) == 2)
            ftr_paths_add(&jobs, ftr_format("%s %s", family, generation));
    if (file)
        fclose(file);
    free(path);
    return jobs;
}

bool ftr_folder_lists_jobs(const char *folder)
{
    struct ftr_paths jobs = read_jobs(folder);
    bool any = jobs.count;
    ftr_paths_free(&jobs);
    return any;
}

bool ftr_folders_share_job(const char *one, const char *other)
{
    struct ftr_paths left = read_jobs(one), right = read_jobs(other);
    bool shared = false;
    for (size_t i = 0; i < left.count; i++)
        for (size_t j = 0; j < right.count; j++)
            shared |= strcmp(left.items[i], right.items[j]) == 0;
    ftr_paths_free(&left);
    ftr_paths_free(&right);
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

char *ftr_folder_resolve(const char *where, struct ftr_text *problem)
{
    char *runs = ftr_runs_folder(getenv("FITRACE_DIR"), NULL);
    char *path = ftr_strdup(where ? where : runs);
    if (where && *where && access(where, F_OK) != 0) {
        char *named = ftr_format("%s/%s", runs, where);
        bool exists = is_folder(named);
        free(exists ? path : named);
        path = exists ? named : path;
    }
    char *folder = realpath(path, NULL);
    if (folder && !is_folder(folder)) {
        bool ours = ends_with(folder, FTR_JOURNAL_SUFFIX) || ends_with(folder, FTR_YAML_SUFFIX);
        *strrchr(folder, '/') = '\0';
        if (!ours) {
            free(folder);
            folder = NULL;
            errno = ENOTDIR;
        }
    }
    char *resolved = NULL;
    if (folder && access(folder, R_OK | X_OK) == 0) {
        if (is_world(strrchr(folder, '/') + 1))
            *strrchr(folder, '/') = '\0';
        descend(&folder, FTR_DEFAULT_DIR);
        descend(&folder, "latest");
        if (access(folder, R_OK | X_OK) == 0)
            resolved = realpath(folder, NULL);
    }
    if (!resolved)
        explain_absence(path, where, errno, problem);
    free(folder);
    free(path);
    free(runs);
    return resolved;
}
