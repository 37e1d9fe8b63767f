/* Tells a process that still runs from one that was killed. */
#include "read/state.h"

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A copy on a shared file system lags, and hosts' clocks differ a little. */
static const int64_t PATIENCE_NS = 10000000000;

static bool maps_file(int pid, const char *path)
{
    struct stat status;
    char name[64];
    snprintf(name, sizeof name, "/proc/%d/maps", pid);
    FILE *maps = stat(path, &status) == 0 ? fopen(name, "re") : NULL;
    if (!maps)
        return false;
    char *inode = ftr_format(" %llu ", (unsigned long long)status.st_ino);
    char *line = NULL;
    size_t capacity = 0;
    bool found = false;
    while (!found && getline(&line, &capacity, maps) > 0)
        found = strstr(line, inode) && strstr(line, FTR_JOURNAL_SUFFIX);
    free(line);
    free(inode);
    fclose(maps);
    return found;
}

/* Waits for at most two heartbeats. */
static bool beats(struct ftr_source *source)
{
    const struct ftr_header *header = &source->header;
    uint64_t before = header->latest[header->latest_index].ticks;
    for (int i = 0; i < 12 && header->latest[header->latest_index].ticks == before; i++) {
        usleep(50000);
        ftr_source_refresh(source);
    }
    return header->latest[header->latest_index].ticks != before;
}

bool ftr_reader_is_alive(struct ftr_reader *reader)
{
    struct ftr_source now = reader->source;
    now.path = ftr_strdup(now.path);
    ftr_source_refresh(&now);
    const struct ftr_header *header = &now.header;
    char host[sizeof header->host] = "";
    gethostname(host, sizeof host - 1);
    struct timespec clock;
    clock_gettime(CLOCK_REALTIME, &clock);
    int64_t recent = clock.tv_sec * 1000000000 + clock.tv_nsec - PATIENCE_NS;
    bool alive = header->state == FTR_STATE_OPEN;
    bool fresh = header->latest[header->latest_index].wall_ns > recent;
    if (alive && strcmp(host, header->host) == 0)
        alive =
            maps_file(reader->process.pid, header->local_path[0] ? header->local_path : now.path);
    else if (alive && fresh && !header->local_path[0])
        alive = beats(&now);
    else
        alive = alive && fresh;
    free(now.path);
    return alive;
}
