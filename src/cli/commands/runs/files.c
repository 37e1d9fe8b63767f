#include "cli/commands/runs/files.h"

#include "base/find.h"
#include "base/io.h"
#include "base/runs.h"
#include "base/settings/options.h"
#include "read/file/saved_lines.h"
#include "read/run/commands.h"
#include "read/run/folders.h"
#include "read/totals/totals.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

static int open_folder(int parent, const char *name)
{
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* A journal has no header for a moment after it is created, and for good if it was killed then. */
static bool is_journal(int folder, const char *name, bool lists_jobs)
{
    static const char *const names[] = {"rank-[0-9]*.journal", "*-[0-9]*[0-9].journal", NULL};
    static const char blank[sizeof FTR_MAGIC - 1];
    char magic[sizeof blank] = "";
    int descriptor = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool was_read = pread(descriptor, magic, sizeof magic, 0) >= 0;
    close(descriptor);
    return memcmp(magic, FTR_MAGIC, sizeof magic) == 0 ||
           (was_read && lists_jobs && memcmp(magic, blank, sizeof magic) == 0 &&
            ftr_matches_any(name, names));
}

static bool is_own(int folder, const char *name, bool lists_jobs)
{
    if (ftr_ends_with(name, FTR_JOURNAL_SUFFIX))
        return is_journal(folder, name, lists_jobs);
    if (ftr_ends_with(name, FTR_YAML_SUFFIX) || ftr_ends_with(name, FTR_LINES_SUFFIX) ||
        ftr_ends_with(name, FTR_TOTALS_SUFFIX) || ftr_ends_with(name, FTR_DRAFT_SUFFIX)) {
        char *journal = ftr_path_beside(name, FTR_JOURNAL_SUFFIX);
        bool has_journal = is_journal(folder, journal, lists_jobs);
        free(journal);
        return has_journal;
    }
    return lists_jobs &&
           (strcmp(name, FTR_JOBS_FILE) == 0 || strcmp(name, FTR_COMMANDS_FILE) == 0 ||
            fnmatch(".reported-[0-9a-f]*-[0-9]", name, 0) == 0);
}

static void add_folder(struct ftr_run_files *files, const char *name)
{
    FTR_RESERVE(files->folders, files->folder_capacity, files->folder_count + 1);
    files->folders[files->folder_count++] = ftr_strdup(name);
}

static void find_in(struct ftr_run_files *files, int run, size_t index, bool lists_jobs)
{
    int folder = open_folder(run, files->folders[index]);
    DIR *stream = folder < 0 ? NULL : fdopendir(folder);
    for (struct dirent *entry; stream && (entry = readdir(stream));) {
        const char *name = entry->d_name;
        struct stat status;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ||
            fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (!index && S_ISDIR(status.st_mode) && ftr_is_world_folder(name)) {
            add_folder(files, name);
        } else if (S_ISREG(status.st_mode) && is_own(folder, name, lists_jobs)) {
            FTR_RESERVE(files->all, files->capacity, files->count + 1);
            files->all[files->count++] = (struct ftr_run_file){
                ftr_strdup(name), index, ftr_ends_with(name, FTR_JOURNAL_SUFFIX), status.st_mtime};
            files->bytes += (uint64_t)status.st_blocks * S_BLKSIZE;
        } else {
            files->foreign++;
        }
    }
    if (stream)
        closedir(stream);
}

/* Other programs may have a file of that name too. */
static bool has_job_list(int run)
{
    char line[35] = "";
    int descriptor = openat(run, FTR_JOBS_FILE, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    ftr_read_at(descriptor, line, sizeof line - 1, 0);
    close(descriptor);
    return strspn(line, "0123456789abcdef ") == sizeof line - 1 && line[16] == ' ' &&
           line[33] == ' ';
}

struct ftr_run_files ftr_run_files_find(const char *run)
{
    struct ftr_run_files files = {0};
    int folder = open_folder(AT_FDCWD, run);
    if (folder < 0)
        return files;
    bool lists_jobs = has_job_list(folder);
    add_folder(&files, ".");
    for (size_t i = 0; i < files.folder_count; i++)
        find_in(&files, folder, i, lists_jobs);
    close(folder);
    return files;
}

void ftr_run_files_free(struct ftr_run_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->all[i].name);
    for (size_t i = 0; i < files->folder_count; i++)
        free(files->folders[i]);
    free(files->all);
    free(files->folders);
    *files = (struct ftr_run_files){0};
}

/* Journals show which other files are fitrace's, and the list of jobs shows that of the journals.
 * So they go last, and a removal that was interrupted can be repeated. */
static int turn_of(const struct ftr_run_file *file)
{
    return strcmp(file->name, FTR_JOBS_FILE) == 0 ? 2 : file->is_journal;
}

int ftr_run_files_remove(const char *run, const struct ftr_run_files *files)
{
    int top = open_folder(AT_FDCWD, run), error = 0;
    if (top < 0)
        return errno == ENOENT ? 0 : errno;
    for (int turn = 0; turn < 3 && !error; turn++) {
        for (const struct ftr_run_file *file = files->all; file < files->all + files->count;
             file++) {
            if (turn_of(file) != turn)
                continue;
            int folder = file->folder ? open_folder(top, files->folders[file->folder]) : top;
            if ((folder < 0 || unlinkat(folder, file->name, 0) != 0) && errno != ENOENT && !error)
                error = errno;
            if (folder >= 0 && folder != top)
                close(folder);
        }
    }
    for (size_t i = 1; i < files->folder_count; i++)
        unlinkat(top, files->folders[i], AT_REMOVEDIR);
    close(top);
    rmdir(run);
    return error;
}
