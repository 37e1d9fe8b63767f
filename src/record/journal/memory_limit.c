#include "record/journal/memory_limit.h"

#include "base/settings/options.h"
#include "record/runtime/proc.h"
#include <stdlib.h>
#include <unistd.h>

/* A limit may be set on any group above the process's own. A container mounts its own group as the
 * root, so that the longer paths do not exist. */
static uint64_t lowest_above(const char *mount, char *group, const char *file, uint64_t lowest)
{
    struct ftr_text text = {0};
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char *path = ftr_format("%s%s/%s", mount, group, file);
        uint64_t limit;
        if (ftr_read_small_file(path, &text) && ftr_parse_count(text.data, &limit) &&
            limit < lowest)
            lowest = limit;
        free(path);
    }
    ftr_text_free(&text);
    return lowest;
}

uint64_t ftr_memory_limit(void)
{
    uint64_t lowest = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct ftr_text groups = {0};
    ftr_proc_words(getpid(), "cgroup", &groups);
    for (char *rest = groups.data, *line; (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        if (line && !*controllers)
            lowest = lowest_above("/sys/fs/cgroup", line, "memory.max", lowest);
        else if (line && strcmp(controllers, "memory") == 0)
            lowest = lowest_above("/sys/fs/cgroup/memory", line, "memory.limit_in_bytes", lowest);
    }
    ftr_text_free(&groups);
    return lowest;
}
