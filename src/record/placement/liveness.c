#include "record/placement/liveness.h"

#include "base/find.h"
#include "format/presence.h"
#include "record/runtime/clock.h"
#include "record/runtime/proc.h"
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    WATCH_TENTHS = 30, /* a copied journal is some seconds behind */
    WATCHED = 16,
    STARTING_SECONDS = 60,
    GENERATIONS = 8,
};

/* A job's start waits while journals are watched, so one whose heartbeat is very old is not
 * watched. */
static bool is_worth_watching(const struct ftr_life_signs *signs)
{
    return signs->life != FTR_LIFE_GONE && signs->header.state == FTR_STATE_OPEN &&
           signs->age_ns < FTR_CLOCK_SKEW_SECONDS * FTR_SECOND;
}

/* True if the journal says that its next copy is due only after the watch would have ended. */
static bool is_idle(const struct ftr_life_signs *signs)
{
    return signs->life == FTR_LIFE_QUIET && signs->header.state == FTR_STATE_OPEN &&
           signs->lag_ns > WATCH_TENTHS * FTR_SECOND / 10;
}

/* A journal has no header for a moment after it is created. */
static bool is_new(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_mtime > time(NULL) - FTR_CLOCK_SKEW_SECONDS;
}

static glob_t find_journals(const char *run)
{
    return ftr_find_below(run, strlen(run), "/{,world-*/}*" FTR_JOURNAL_SUFFIX, GLOB_NOSORT);
}

bool ftr_run_is_starting(const char *run, int64_t entered)
{
    if (time(NULL) - entered > STARTING_SECONDS)
        return false;
    glob_t found = find_journals(run);
    bool is_empty = !found.gl_pathc;
    globfree(&found);
    return is_empty;
}

bool ftr_run_is_live(const char *run)
{
    glob_t found = find_journals(run);
    struct {
        const char *path;
        uint64_t ticks;
    } watched[WATCHED];
    size_t count = 0;
    bool live = false, any_idle = false, any_killed = false;
    struct ftr_life_signs signs;
    for (size_t i = 0; i < found.gl_pathc && !live; i++) {
        bool begun = ftr_life_signs_read(found.gl_pathv[i], &signs);
        live = begun && signs.life == FTR_LIFE_RUNS;
        any_idle |= begun && is_idle(&signs);
        any_killed |= begun && signs.life == FTR_LIFE_GONE && signs.header.state == FTR_STATE_OPEN;
        if (count < WATCHED && (begun ? is_worth_watching(&signs) : is_new(found.gl_pathv[i]))) {
            watched[count].path = found.gl_pathv[i];
            watched[count++].ticks = begun ? ftr_heartbeat_of(&signs.header).ticks : UINT64_MAX;
        }
    }
    live |= any_idle && !any_killed;
    for (int tenth = 0; count && tenth < WATCH_TENTHS && !live; tenth++) {
        usleep(100000);
        for (size_t i = 0; i < count && !live; i++)
            live = ftr_life_signs_read(watched[i].path, &signs) &&
                   ftr_heartbeat_of(&signs.header).ticks != watched[i].ticks;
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

int ftr_run_process_distance(const char *run)
{
    struct ftr_life_signs signs;
    char *path = ftr_format("%s/rank-0" FTR_JOURNAL_SUFFIX, run);
    bool found = ftr_life_signs_read(path, &signs);
    free(path);
    if (found && signs.life == FTR_LIFE_RUNS)
        return signs.shares_pids ? generations_apart(getpid(), (pid_t)signs.header.pid) : INT_MAX;
    return found && is_worth_watching(&signs) && ftr_run_is_live(run) ? INT_MAX : -1;
}
