#include "record/identity/liveness.h"

#include "base/find.h"
#include "record/identity/occupant.h"
#include "record/identity/proc.h"
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    WATCH_TENTHS = 30, /* a copied journal is some seconds behind */
    WATCHED = 16,
    GENERATIONS = 8,
};

static bool is_here(const struct ftr_header *header)
{
    return strcmp(header->host, ftr_host()) == 0;
}

static struct ftr_anchor heartbeat(const struct ftr_header *header)
{
    return header->latest[header->latest_index & 1];
}

static bool may_run_elsewhere(const struct ftr_header *header)
{
    return header->state == FTR_STATE_OPEN && !is_here(header) &&
           heartbeat(header).wall_ns > ftr_wall_now_ns() - FTR_CLOCK_SKEW_SECONDS * FTR_WALL_SECOND;
}

/* A journal has no header for a moment after it is created. */
static bool is_new(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_mtime > time(NULL) - FTR_CLOCK_SKEW_SECONDS;
}

bool ftr_run_is_live(const char *run)
{
    glob_t found =
        ftr_find_below(run, strlen(run), "/{,world-*/}*" FTR_JOURNAL_SUFFIX, GLOB_NOSORT);
    struct {
        const char *path;
        uint64_t ticks;
    } watched[WATCHED];
    size_t count = 0;
    bool live = false;
    struct ftr_header header;
    for (size_t i = 0; i < found.gl_pathc && !live; i++) {
        bool begun = ftr_header_read(found.gl_pathv[i], &header);
        live = begun && is_here(&header) && ftr_occupant_runs_here(&header);
        if (count < WATCHED && (begun ? may_run_elsewhere(&header) : is_new(found.gl_pathv[i]))) {
            watched[count].path = found.gl_pathv[i];
            watched[count++].ticks = begun ? heartbeat(&header).ticks : UINT64_MAX;
        }
    }
    for (int tenth = 0; count && tenth < WATCH_TENTHS && !live; tenth++) {
        usleep(100000);
        for (size_t i = 0; i < count && !live; i++)
            live = ftr_header_read(watched[i].path, &header) &&
                   heartbeat(&header).ticks != watched[i].ticks;
    }
    globfree(&found);
    return live;
}

static int generations_apart(pid_t one, pid_t other)
{
    for (int up = 0; one > 1 && up < GENERATIONS; up++, one = ftr_proc_parent(one)) {
        pid_t pid = other;
        for (int down = 0; pid > 1 && down < GENERATIONS; down++, pid = ftr_proc_parent(pid))
            if (pid == one)
                return up + down;
    }
    return INT_MAX;
}

int ftr_run_kinship(const char *run)
{
    struct ftr_header header;
    char *stem = ftr_format("%s/rank-0", run);
    bool found = ftr_occupant_read(stem, &header);
    free(stem);
    if (!found)
        return -1;
    if (is_here(&header))
        return ftr_occupant_runs_here(&header) ? generations_apart(getpid(), (pid_t)header.pid)
                                               : -1;
    return may_run_elsewhere(&header) && ftr_run_is_live(run) ? INT_MAX : -1;
}
