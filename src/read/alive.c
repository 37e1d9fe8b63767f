/* Tells a process that still runs from one that was killed. */
#include "read/state.h"

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The longest silence of a living process, in its journal and in a copy of that. */
static const int64_t SILENCE_NS = 1500000000, COPY_SILENCE_NS = 4000000000;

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

/* Another host's clock cannot be trusted, so this watches for a heartbeat. The silence counts from
 * when the journal was opened, so asking after all processes of a run takes as long as after one.
 */
static bool beats(struct ftr_source *source)
{
    const struct ftr_header *header = &source->header;
    if (header->latest[header->latest_index].wall_ns / 1000000000 <
        time(NULL) - FTR_CLOCK_SKEW_SECONDS)
        return false;
    int64_t before = source->beat_read_ns;
    int64_t deadline = before + (header->local_path[0] ? COPY_SILENCE_NS : SILENCE_NS);
    for (;; usleep(50000)) {
        bool is_last_look = ftr_source_now_ns() > deadline;
        ftr_source_refresh(source);
        if (source->beat_read_ns != before || is_last_look)
            return source->beat_read_ns != before;
    }
}

bool ftr_reader_is_alive(struct ftr_reader *reader)
{
    struct ftr_source now = reader->source;
    now.path = ftr_strdup(now.path);
    const struct ftr_header *header = &now.header;
    char host[sizeof header->host] = "";
    gethostname(host, sizeof host - 1);
    bool alive = header->state == FTR_STATE_OPEN;
    if (alive && strcmp(host, header->host) == 0) {
        ftr_source_refresh(&now);
        alive =
            maps_file(reader->process.pid, header->local_path[0] ? header->local_path : now.path);
    } else if (alive) {
        alive = beats(&now);
    }
    free(now.path);
    return alive && header->state == FTR_STATE_OPEN;
}
