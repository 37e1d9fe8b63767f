#include "read/run/names.h"

#include "base/runs.h"
#include "base/text.h"
#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

/* True for what follows the program in "app-4711", "app-4711.0", "app-9fe2-2" and "app-job". */
static bool is_job_id(const char *rest)
{
    if (*rest++ != '-')
        return false;
    size_t size = strncmp(rest, "job", 3) == 0 ? 3 : strspn(rest, "0123456789abcdef._");
    return size && ftr_is_run_suffix(rest + size);
}

/* When its first job was entered; 0 if it lists none, or if FITRACE_RUN named it. */
static int64_t unnamed_since(const char *run)
{
    struct ftr_job_entries entries = ftr_jobs_read(run);
    int64_t entered = entries.count && !entries.items->name ? entries.items->entered : 0;
    free(entries.items);
    return entered;
}

/* Of the runs that are named after their program and job, the newest whose name `fits`. */
static char *newest_unnamed(const char *runs, const char *name, bool (*fits)(const char *rest))
{
    char *newest = NULL;
    int64_t newest_since = 0;
    DIR *folder = opendir(runs);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, name, strlen(name)) != 0 || !fits(entry->d_name + strlen(name)))
            continue;
        char *run = ftr_format("%s/%s", runs, entry->d_name);
        int64_t since = unnamed_since(run);
        bool is_newer = since > newest_since ||
                        (newest && since == newest_since && strverscmp(run, newest) > 0);
        free(is_newer ? newest : run);
        newest = is_newer ? run : newest;
        newest_since = is_newer ? since : newest_since;
    }
    if (folder)
        closedir(folder);
    return newest;
}

char *ftr_run_named(const char *runs, const char *name)
{
    unsigned suffix = ftr_run_last_suffix(runs, name, false);
    char *run = ftr_run_path(runs, name, suffix);
    struct stat status;
    bool exists = stat(run, &status) == 0 && S_ISDIR(status.st_mode);
    if (exists && (suffix || !unnamed_since(run)))
        return run;
    free(run);
    return newest_unnamed(runs, name, exists ? ftr_is_run_suffix : is_job_id);
}
